/** Names that differ for the model may be one name to an engine, which would then pick either column without a word. */
import { CopseError } from '../../core/errors.js';
import { quote } from '../../core/words.js';
import { probabilityNames } from '../../explain/prediction-columns.js';
import type { Label } from '../../table/column.js';
import type { Dialect } from './dialect.js';

const POSTGRESQL_NAME_BYTES = 63;

/** The whole characters that fit in so many bytes. */
const clippedTo = (bytes: number, name: string): string =>
  name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(bytes)).read);

/** All that the engine heeds of a name. */
function heeded({ name: dialect }: Dialect, name: string): string {
  if (dialect === 'postgresql') return clippedTo(POSTGRESQL_NAME_BYTES, name);
  return name.replace(/[A-Z]/g, (capital) => capital.toLowerCase());
}

export function checkDistinct(dialect: Dialect, names: readonly string[]): void {
  const seen = new Map<string, string>();
  for (const name of names) {
    const other = seen.get(heeded(dialect, name)) ?? name;
    seen.set(heeded(dialect, name), name);
    if (other === name) continue;
    const says = `${dialect.title} cannot tell the columns ${quote(other)} and ${quote(name)} apart.`;
    throw new CopseError('UNSUPPORTED', says, {
      column: name,
      cures: ['rename one of them, and train again'],
    });
  }
}

/** `probability_<class>`. Where two names would be one, each ends in its class's position, counted from 1. */
export function distinctProbabilityNames(
  dialect: Dialect,
  classes: readonly Label[],
  kept: readonly string[],
): string[] {
  const wanted = probabilityNames(classes);
  const uses = new Map<string, number>();
  const usesOf = (name: string): number => uses.get(heeded(dialect, name)) ?? 0;
  const use = (name: string) => uses.set(heeded(dialect, name), usesOf(name) + 1);
  for (const name of [...kept, ...wanted]) use(name);
  return wanted.map((name, k) => {
    if (usesOf(name) === 1) return name;
    for (let ending = `_${k + 1}`; ; ending = `_${ending}`) {
      const stem =
        dialect.name === 'postgresql' ? clippedTo(POSTGRESQL_NAME_BYTES - ending.length, name) : name;
      if (usesOf(stem + ending) > 0) continue;
      use(stem + ending);
      return stem + ending;
    }
  });
}
