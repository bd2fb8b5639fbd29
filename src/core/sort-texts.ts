/** Below this, comparing whole texts is quicker than another pass. */
const FEWEST_FOR_A_PASS = 24;

/**
 * Sorts positions by their texts, two code units at a time. Sorting with a comparison would fetch each text
 * some twenty times, which for millions of identifiers takes longer than the rest of reading.
 */
export function sortByText(order: Int32Array, texts: readonly string[]): void {
  // A pair is a position (low half) and the next two code units of its text (high half).
  const pairs = new BigUint64Array(order.length);
  const halves = new Uint32Array(pairs.buffer);
  const compare = (a: number, b: number): number => (texts[a] < texts[b] ? -1 : texts[a] > texts[b] ? 1 : 0);
  const ranges = [{ start: 0, end: order.length, depth: 0 }];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const { start, end, depth } = range;
    for (let at = start; at < end; at++) {
      const text = texts[order[at]];
      halves[2 * at] = order[at];
      halves[2 * at + 1] = (text.charCodeAt(depth) << 16) | text.charCodeAt(depth + 1);
    }
    pairs.subarray(start, end).sort();
    for (let at = start; at < end; at++) order[at] = halves[2 * at];
    for (let first = start, next = start; first < end; first = next) {
      const units = halves[2 * first + 1];
      while (next < end && halves[2 * next + 1] === units) next++;
      const mayHaveEnded = (units & 0xffff) === 0;
      if (next - first >= FEWEST_FOR_A_PASS && !mayHaveEnded)
        ranges.push({ start: first, end: next, depth: depth + 2 });
      else if (next - first > 1) order.subarray(first, next).sort(compare);
    }
  }
}
