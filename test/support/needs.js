/** For `skipIf`. Under CI nothing may go untested, so the lack is an error there. */
export function lacks(what, isPresent) {
  if (!isPresent && process.env.CI === 'true') throw new Error(`CI needs ${what}. See docs/testing.md.`);
  return !isPresent;
}
