/** An option is one entry in a table. Its type, check, default, flag and field all come from that entry. */
import { CopseError } from '../core/errors.js';
import { type Phrase, phrase, setting } from '../core/message.js';
import { closest, simplify } from '../core/suggest.js';
import type { Learner, Scope } from './applicability.js';
import { type Rule, type ValueOf, whole } from './rules.js';

interface Description<Value> {
  /** Its name on a form. */
  readonly label: string;
  /** In lower case, without a full stop. It names no flag or field, since both show it. */
  readonly help: string;
  /** What a form calls the rule's choices. */
  readonly choiceLabels?: Readonly<Record<string, string>>;
  /** What `withDefaults` fills in, wherever the option applies. */
  readonly default?: Value | ((learner: Learner) => Value | undefined);
  /** The default in words, where it is no constant. */
  readonly usual?: string;
  /** Where it applies. Anywhere else it is refused. */
  readonly only?: readonly Scope[];
  /** Other libraries' names for it, which are answered with ours. */
  readonly aliases?: readonly string[];
  readonly shortFlag?: string;
  /** Gives `false` a flag of its own: `no-` and the name, unless `flag` says otherwise. */
  readonly off?: { readonly help: string; readonly flag?: string };
}

export interface Option<Value = unknown> extends Rule<Value>, Description<Value> {}
export type OptionTable = Readonly<Record<string, Option>>;
/** A bare rule is entry enough for an option that has no flag or field. */
export type RuleTable = Readonly<Record<string, Rule & Partial<Option>>>;

/** Editors show each entry's doc comment on its property here. */
export type OptionsOf<Table> = { -readonly [Name in keyof Table]?: ValueOf<Table[Name]> };

export function option<R extends Rule>(rule: R, description: Description<ValueOf<R>>): Option<ValueOf<R>> {
  return { ...(rule as Rule<ValueOf<R>>), ...description };
}

/** The default, as help and forms show it. */
export function usualText({ usual, default: value, text }: Option): string | undefined {
  return usual ?? (value === undefined || typeof value === 'function' ? undefined : text?.format(value));
}

/** Cures for a name that another library gives to one of the table's options. */
export function curesForAlias(table: RuleTable, name: string): Phrase[] {
  return Object.keys(table)
    .filter((known) => table[known].aliases?.some((alias) => simplify(alias) === simplify(name)))
    .map((known) => phrase`use ${setting(known)}`);
}

/** Refuses anything but an object with keys from `known`. */
export function checkOptionNames(
  options: unknown,
  known: readonly string[],
  curesFor: (name: string) => readonly Phrase[] = () => [],
): asserts options is Record<string, unknown> {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new CopseError('BAD_OPTION', `The options must be an object, such as { ${known[0]}: … }.`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (known.includes(name) || value === undefined) continue;
    const cures = curesFor(name);
    const near = closest(name, known);
    const hint = near ? phrase` Did you mean ${setting(near)}?` : ` The options are ${known.join(', ')}.`;
    const says = phrase`Unknown option ${JSON.stringify(name)}.${cures.length > 0 ? '' : hint}`;
    throw new CopseError('BAD_OPTION', says, { cures, option: name });
  }
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const brief = (item: unknown) => (typeof item === 'object' && item !== null ? '…' : shown(item));
  const entries = Object.entries(value).slice(0, 5);
  return Array.isArray(value)
    ? `[${entries.map(([, item]) => brief(item)).join(', ')}]`
    : `{ ${entries.map(([key, item]) => `${key}: ${brief(item)}`).join(', ')} }`;
}

const badValue = (name: string, expected: string, value: unknown): CopseError =>
  new CopseError('BAD_OPTION', phrase`${setting(name)} must be ${expected}, not ${shown(value)}.`);

export function checkValue<Value>(name: string, rule: Rule<Value>, value: unknown): Value {
  if (!rule.accepts(value)) throw badValue(name, rule.expected, value);
  return rule.copy?.(value) ?? value;
}

export function checkCount(name: string, count: number, least: number, most: number): void {
  checkValue(name, whole(least, most), count);
}

/** Checked copies of the table's options, in its order and without defaults. Other keys are passed over. */
export function pickOptions<Table extends RuleTable>(table: Table, input: object): OptionsOf<Table> {
  const picked: Record<string, unknown> = {};
  for (const name in table) {
    const value = (input as Record<string, unknown>)[name];
    if (value !== undefined) picked[name] = checkValue(name, table[name], value);
  }
  return picked as OptionsOf<Table>;
}

/** As `pickOptions`, but refuses other keys. `advice` is the cure for some, by their simplified names. */
export function checked<Table extends RuleTable>(
  table: Table,
  input: unknown,
  advice: Readonly<Record<string, string>> = {},
): OptionsOf<Table> {
  checkOptionNames(input, Object.keys(table), (name) =>
    Object.hasOwn(advice, simplify(name)) ? [advice[simplify(name)]] : curesForAlias(table, name),
  );
  return pickOptions(table, input);
}

/** The checked value that a flag's or a field's text stands for. */
export function valueFromText<Value>(
  name: string,
  rule: Rule<Value>,
  text: string,
  earlier?: unknown,
): Value {
  const value = rule.text?.parse(text, earlier);
  if (!rule.accepts(value)) throw badValue(name, rule.text?.expected ?? rule.expected, text);
  return value;
}
