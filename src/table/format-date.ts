/** In milliseconds. */
export const DAY = 86_400_000;

/** An ISO date in UTC, with the time only where it is not midnight. */
export function formatDate(ms: number): string {
  return new Date(ms).toJSON()?.replace(/T00:00:00\.000Z|\.000/, '') ?? String(ms);
}
