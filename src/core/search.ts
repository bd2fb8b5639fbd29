/** How many of the ascending `sorted[start … end)` are below `value`. */
export function countBelow(sorted: ArrayLike<number>, start: number, end: number, value: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low - start;
}
