/** A run slower than this is timed well enough by one go. */
export const SLOW_SECONDS = 5;

export async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { seconds: (performance.now() - start) / 1000, value };
}

/** The fastest of `repeats` results of `measure`, which returns `{ seconds, … }`. */
export async function bestOf(repeats, measure) {
  let best = await measure();
  if (best.seconds > SLOW_SECONDS) return best;
  for (let run = 1; run < repeats; run++) {
    const result = await measure();
    if (result.seconds < best.seconds) best = result;
  }
  return best;
}

export const bestSeconds = async (repeats, work) => (await bestOf(repeats, () => timed(work))).seconds;
