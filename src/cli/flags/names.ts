import { kebabCase } from '../../core/words.js';

/** Quoted text is matched first, and kept, because it is the user's own. */
const OPTION = /"(?:[^"\\]|\\.)*"|`(\w+)(?:: '?([\w.-]+)'?)?`|\{ fraction: ([\d.e-]+) \}/g;

/** A share as a flag takes it: 0.07 is "7%", without the product's rounding noise. */
export const asPercent = (share: number): string => `${Number((100 * share).toPrecision(12))}%`;

export function flagFor(name: string, value: string | undefined): string {
  if (name === 'withReplacement' && value === 'false') return '--without-replacement';
  if (value === 'false') return `--no-${kebabCase(name)}`;
  return `--${kebabCase(name)}${value && value !== 'true' ? ` ${value}` : ''}`;
}

/** The library writes options as `maxDepth` or `task: 'regression'`; here they are flags. */
export function withFlagNames(message: string): string {
  return message.replace(OPTION, (whole, name?: string, value?: string, fraction?: string) => {
    if (name) return flagFor(name, value);
    return fraction ? asPercent(Number(fraction)) : whole;
  });
}
