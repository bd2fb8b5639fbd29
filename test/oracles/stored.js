import { readFileSync, writeFileSync } from 'node:fs';
import { seededRandom } from '../../bench/tables/random.js';

const fixture = (name) => new URL(`../fixtures/${name}.json`, import.meta.url);

export const readStored = (name) => JSON.parse(readFileSync(fixture(name), 'utf8'));

/** One result a line, so that a change shows in a diff. */
export function writeStored(name, results) {
  writeFileSync(fixture(name), `[\n${results.map((result) => JSON.stringify(result)).join(',\n')}\n]\n`);
}

/**
 * A sum of all the answers, each times a random factor from 1 to 2. It moves by at least as much as any one
 * answer does, and keeps the stored results small.
 */
export function fingerprint(answers) {
  const random = seededRandom(1);
  return answers.flat().reduce((total, answer) => total + answer * (1 + random.fraction()), 0);
}
