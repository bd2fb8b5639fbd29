/** How many of the ascending `sorted[start … end)` are below `value`. No branch depends on the values. */
export function countBelow(sorted: ArrayLike<number>, start: number, end: number, value: number): number {
  let low = start;
  for (let length = end - start; length > 0; length >>= 1) {
    low += +(sorted[low + (length >> 1)] < value) * ((length + 1) >> 1);
  }
  return low - start;
}
