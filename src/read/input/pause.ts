const MOST_BUSY_MILLISECONDS = 200;

/**
 * Gives a function to await between steps of work on bytes in memory. Without it nothing else would get a
 * turn until the end, not even Ctrl-C.
 */
export function pauser(): () => Promise<void> {
  let busySince = Date.now();
  return async () => {
    if (Date.now() - busySince < MOST_BUSY_MILLISECONDS) return;
    await new Promise((resolve) => setTimeout(resolve));
    busySince = Date.now();
  };
}
