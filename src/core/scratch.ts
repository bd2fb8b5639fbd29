/**
 * Working arrays for hot loops, one set for each thread.
 *
 * V8 checks an array's type and reloads its address and length at every access, unless it can prove the
 * array constant, which makes a loop about three times as quick. A field of a constant object's prototype
 * is such a constant, so that is where the arrays live. Replacing the prototype makes V8 compile the loops
 * anew, which takes up to 100 ms, so one standing set serves all but the largest tables. Its untouched pages
 * take no memory.
 *
 * The proof fails for a variable that is first read inside a loop, and for arrays of up to 64 bytes that were
 * not made from a buffer. So each function unpacks the arrays that it needs before its loops.
 */
export const STANDING_ROWS = 1 << 18;

export interface Scratch<Arrays> {
  /** Keep it in a top-level `const`. */
  readonly arrays: Arrays;
  /** Makes room for so many rows. What the arrays held may be lost. */
  fit(rowCount: number): void;
}

const releases: (() => void)[] = [];

export function scratch<Arrays extends object>(make: (rowCount: number) => Arrays): Scratch<Arrays> {
  const arrays = {} as Arrays;
  let capacity = -1;
  releases.push(() => {
    if (capacity <= STANDING_ROWS) return;
    capacity = -1;
    Object.setPrototypeOf(arrays, Object.prototype);
  });
  return {
    arrays,
    fit(rowCount) {
      if (rowCount <= capacity) return;
      const room = Math.max(rowCount, STANDING_ROWS);
      Object.setPrototypeOf(arrays, make(room));
      capacity = room;
    },
  };
}

/** Lets go of the arrays that were made for a large table, if this thread has any. */
export function releaseScratch(): void {
  for (const release of releases) release();
}
