import { distance } from 'fastest-levenshtein';

/** A name without its case and separators. */
export const simplify = (name: string): string => name.toLowerCase().replaceAll(/[\s_.-]/g, '');

/** The candidate that `name` is most likely a slip for, if any is near enough. */
export function closest(name: string, candidates: readonly string[]): string | undefined {
  const wanted = simplify(name);
  let best: string | undefined;
  let least = Math.min(wanted.length, Math.floor(Math.sqrt(wanted.length)) + 1);
  for (const candidate of candidates) {
    const edits = distance(wanted, simplify(candidate));
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}
