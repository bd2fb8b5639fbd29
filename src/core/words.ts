/** 1234567 as "1,234,567". `toLocaleString` would spend 15 ms of start-up on loading locale data. */
export function grouped(count: number | string): string {
  return String(count).replace(/^-?\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}
