export const kebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Quoted text is matched first, and kept, because it is the user's own. */
const OPTION = /"(?:[^"\\]|\\.)*"|`(\w+)(?:: '?([\w.-]+)'?)?`|\{ fraction: ([\d.e-]+) \}/g;

export function flagFor(name: string, value: string | undefined): string {
  if (name === 'withReplacement' && value === 'false') return '--without-replacement';
  if (value === 'false') return `--no-${kebabCase(name)}`;
  return `--${kebabCase(name)}${value && value !== 'true' ? ` ${value}` : ''}`;
}

/** The library writes options as `maxDepth` or `task: 'regression'`; here they are flags. */
export function withFlagNames(message: string): string {
  return message.replace(OPTION, (whole, name?: string, value?: string, fraction?: string) => {
    if (name) return flagFor(name, value);
    return fraction ? `${Number((100 * Number(fraction)).toPrecision(12))}%` : whole;
  });
}
