import { asFlag } from './flags.js';

/** Quoted text is matched first, and kept, because it is the user's own. */
const OPTION = /"(?:[^"\\]|\\.)*"|`(\w+)(?:: '?([\w.-]+)'?)?`|\{ fraction: ([\d.e-]+) \}/g;

/** The library writes options as `maxDepth` or `task: 'regression'`; here they are flags. */
export function withFlagNames(message: string): string {
  return message.replace(OPTION, (whole, name?: string, value?: string, fraction?: string) => {
    if (name) return asFlag({ option: name, value: value === 'false' ? false : value === 'true' || value });
    return fraction ? `${100 * Number(fraction)}%` : whole;
  });
}
