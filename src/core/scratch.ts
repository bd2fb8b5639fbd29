/**
 * Working arrays for hot loops, one set for each thread.
 *
 * V8 checks an array's type and reloads its address and length at every access, unless it can prove the
 * array constant, which makes a loop about three times as quick. A field of a constant object's prototype
 * is such a constant, so that is where the arrays live. Replacing the prototype makes V8 compile the loops
 * anew, which takes up to 100 ms, so the arrays grow in a few large steps and then stand. Their untouched pages
 * take no memory.
 *
 * The proof fails for a variable that is first read inside a loop, and for arrays of up to 64 bytes that were
 * not made from a buffer. So each function unpacks the arrays that it needs before its loops.
 */
export const STANDING_ROWS = 1 << 18;

/** Some platforms count untouched pages too, so a small table must not take the room of a large one. */
let steps = [STANDING_ROWS >> 6, STANDING_ROWS >> 2, STANDING_ROWS];

/** For workers, which are started only for large jobs. */
export function skipSmallScratch(): void {
  steps = [STANDING_ROWS];
}

export interface Scratch<Arrays> {
  /** Keep it in a top-level `const`. */
  readonly arrays: Arrays;
  /** Makes room for so many rows. What the arrays held may be lost. */
  fit(rowCount: number): void;
  /** Puts arrays that are too large to copy in the place of its own, until the next `fit`. */
  borrow(others: Arrays): void;
}

const releases: (() => void)[] = [];

export function scratch<Arrays extends object>(make: (rowCount: number) => Arrays): Scratch<Arrays> {
  const arrays = {} as Arrays;
  let capacity = -1;
  let isStanding = true;
  function hold(held: object, room: number, stands: boolean): void {
    Object.setPrototypeOf(arrays, held);
    capacity = room;
    isStanding = stands;
  }
  releases.push(() => isStanding || hold(Object.prototype, -1, true));
  return {
    arrays,
    fit(rowCount) {
      if (rowCount <= capacity) return;
      const room = steps.find((step) => step >= rowCount) ?? rowCount;
      hold(make(room), room, room <= STANDING_ROWS);
    },
    borrow: (others) => hold(others, -1, false),
  };
}

/** Lets go of the arrays that were made or borrowed for a large table, if this thread has any. */
export function releaseScratch(): void {
  for (const release of releases) release();
}
