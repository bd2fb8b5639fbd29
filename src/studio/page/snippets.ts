/** The command and the program that make the same model as the page did. */
import { kebabCase } from '../../core/words.js';
import type { LearnerOptions, ReadOptions } from '../../index.js';
import { FIELDS } from './wording.js';

interface Choices {
  readonly dataName: string;
  readonly modelName: string;
  readonly reading: ReadOptions;
  readonly learner: LearnerOptions;
}

/** For a POSIX shell. */
const shellWord = (text: string): string =>
  /^[\w%+,./:@-][\w%+,./:=@-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const asPath = (name: string): string => shellWord(name.startsWith('-') ? `./${name}` : name);

function flagOf([name, value]: [string, unknown]): string {
  const { off, text } = FIELDS[name];
  const flag = kebabCase(name);
  if (typeof value === 'boolean') return `--${value ? flag : (off?.flag ?? `no-${flag}`)}`;
  // A flag for each item, since a backslash at an item's end would escape the comma after it.
  const pairs = name === 'types' && Object.entries(value as object).map((pair) => Object.fromEntries([pair]));
  const items = pairs || (Array.isArray(value) ? value.map((item) => [item]) : [value]);
  return items.map((item) => `--${flag} ${shellWord(String(text?.format(item)))}`).join(' ');
}

export function commandOf({ dataName, modelName, reading, learner }: Choices): string {
  const flags = Object.entries({ ...learner, ...reading }).map(flagOf);
  return ['copse train', asPath(dataName), ...flags, '--output', asPath(modelName)].join(' ');
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object') return JSON.stringify(value);
  // Only as a computed key is __proto__ an ordinary one.
  const key = (name: string) =>
    name === '__proto__' ? '["__proto__"]' : /^[a-z]\w*$/i.test(name) ? name : literal(name);
  const entries = Object.entries(value as object).map(([name, item]) => `${key(name)}: ${literal(item)}`);
  return `{ ${entries.join(', ')} }`;
}

export function programOf({ dataName, modelName, reading, learner }: Choices): string {
  const readArguments = Object.keys(reading).length > 0 ? [dataName, reading] : [dataName];
  return `import { train } from "copse";
import { readTable, writeModel } from "copse/node";

const table = await readTable(${readArguments.map(literal).join(', ')});
const model = await train(table, ${literal(learner)});
await writeModel(${literal(modelName)}, model);`;
}
