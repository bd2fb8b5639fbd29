import { CopseError } from '../core/errors.js';
import { closest, simplify } from '../core/suggest.js';

/** How work is run: see `RunOptions`. */
export const RUN_OPTION_NAMES = ['threads', 'onProgress', 'signal'] as const;

/**
 * Refuses anything but an object with keys from `known`. `aliases` gives, for names that other libraries
 * use, the sentence to answer with.
 */
export function checkOptionNames(
  options: unknown,
  known: readonly string[],
  aliases: ReadonlyMap<string, string> = new Map(),
): asserts options is Record<string, unknown> {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new CopseError('BAD_OPTION', `The options must be an object, such as { ${known[0]}: … }.`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (known.includes(name) || value === undefined) continue;
    const near = closest(name, known);
    const cure =
      aliases.get(simplify(name)) ??
      (near ? `Did you mean \`${near}\`?` : `The options are ${known.join(', ')}.`);
    throw new CopseError('BAD_OPTION', `Unknown option ${JSON.stringify(name)}. ${cure}`);
  }
}

export function checkCount(name: string, count: number, least: number, most: number): void {
  if (Number.isInteger(count) && count >= least && count <= most) return;
  throw new CopseError('BAD_OPTION', `\`${name}\` must be a whole number from ${least} to ${most}.`);
}

export function checkSeed(seed: number): void {
  if (!Number.isSafeInteger(seed)) throw new CopseError('BAD_OPTION', '`seed` must be a whole number.');
}
