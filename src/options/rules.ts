/** The kinds of value that options take: how each is checked, read from text and written as text. */
import { grouped } from '../core/words.js';

export interface Rule<Value = unknown> {
  /** Finishes "… must be". */
  readonly expected: string;
  accepts(value: unknown): value is Value;
  /** For a value that the caller could change afterwards. */
  copy?(value: Value): Value;
  /** Every value, where there are few. */
  readonly choices?: readonly Value[];
  /** Absent where no text can give the value, and so no flag or field. */
  readonly text?: TextForm<Value>;
}

export interface TextForm<Value> {
  /** One word for the value, as in `--trees <n>`. */
  readonly placeholder: string;
  /** Where text is written otherwise than the value: replaces `expected`, and is shown in help. */
  readonly expected?: string;
  /** Only gives the text a shape, for `accepts` to judge. `earlier` is from the same flag's last use. */
  parse(text: string, earlier?: unknown): unknown;
  format(value: Value): string;
}

export type ValueOf<R> = R extends { accepts(value: unknown): value is infer Value } ? Value : never;

export function rule<Value>(
  expected: string,
  test: (value: unknown) => boolean,
  text?: Partial<TextForm<Value>> & { placeholder: string },
): Rule<Value> {
  const accepts = test as Rule<Value>['accepts'];
  return { expected, accepts, text: text && { parse: String, format: String, ...text } };
}

export const alternatives = (words: readonly string[]): string =>
  words.length > 1 ? `${words.slice(0, -1).join(', ')} or ${words.at(-1)}` : words[0];

const isText = (value: unknown): value is string => typeof value === 'string';
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';
const numberIn = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text));

export const words = (expected: string, placeholder: string): Rule<string> =>
  rule(expected, isText, { placeholder });

export function number(expected: string, test: (value: number) => boolean, placeholder = 'n'): Rule<number> {
  const accepts = (value: unknown) => typeof value === 'number' && Number.isFinite(value) && test(value);
  return rule(expected, accepts, { placeholder, parse: numberIn });
}

export function whole(least = -Infinity, most = Infinity): Rule<number> {
  const above = least > -Infinity ? `, ${least} or more` : '';
  return number(
    `a whole number${most < Infinity ? ` from ${least} to ${grouped(most)}` : above}`,
    (value) => Number.isSafeInteger(value) && value >= least && value <= most,
  );
}

/** As text, a choice may be in any case, and "C4.5" is "c45". */
export function oneOf<const Value extends string | boolean>(...choices: Value[]): Rule<Value> {
  const bare = (text: unknown) => String(text).toLowerCase().replace(/\b\./g, '');
  const expected = alternatives(choices.map((choice) => JSON.stringify(choice)));
  const parse = (text: string) => choices.find((choice) => bare(choice) === bare(text));
  return {
    ...rule(expected, (value) => choices.includes(value as Value), { placeholder: 'name', parse }),
    choices,
  };
}

/** `a,b`. A comma inside an item is `\,`. */
export const itemsOf = (text: string): string[] =>
  text.split(/(?<!\\),/).map((item) => item.replaceAll('\\,', ',').trim());
const joined = (items: readonly string[]): string =>
  items.map((item) => item.replaceAll(',', '\\,')).join(',');

const formOf = <Value>({ text }: Rule<Value>) => text as TextForm<Value>;

export function listOf<Item>(item: Rule<Item>, expected: string, example: string): Rule<readonly Item[]> {
  const { placeholder, parse, format } = formOf(item);
  return {
    ...rule<readonly Item[]>(expected, (value) => Array.isArray(value) && [...value].every(item.accepts), {
      placeholder: `${placeholder}s`,
      expected: `a list such as ${example}`,
      parse: (text, earlier) => [
        ...(Array.isArray(earlier) ? earlier : []),
        ...itemsOf(text).map((part) => parse(part)),
      ],
      format: (items) => joined(items.map(format)),
    }),
    copy: (items) => [...items],
  };
}

/** As text, `a=1,b=2`; a name may hold `=`, as the label `<=50K` does. The copy's keys are sorted. */
export function dictionaryOf<Item>(
  item: Rule<Item>,
  expected: string,
  example: string,
): Rule<Readonly<Record<string, Item>>> {
  const { parse, format } = formOf(item);
  const pairIn = (text: string) => {
    const at = text.lastIndexOf('=');
    return at < 0 ? [text] : [text.slice(0, at).trim(), parse(text.slice(at + 1).trim())];
  };
  const accepts = (value: unknown) => isRecord(value) && Object.values(value).every(item.accepts);
  return {
    ...rule<Record<string, Item>>(expected, accepts, {
      placeholder: 'pairs',
      expected: `pairs such as ${example}`,
      parse: (text, earlier) => ({
        ...(isRecord(earlier) && earlier),
        ...Object.fromEntries(itemsOf(text).map(pairIn)),
      }),
      format: (items) => joined(Object.entries(items).map(([name, value]) => `${name}=${format(value)}`)),
    }),
    copy: (items) => Object.fromEntries(Object.entries(items).sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}

/** As text, `30%` or `0.3`. */
export function share(most = 1): Rule<{ readonly fraction: number }> {
  const { accepts } = number('', (value) => value > 0 && value <= most);
  return {
    ...rule<{ fraction: number }>(
      'a share such as { fraction: 0.3 }',
      (value) => isRecord(value) && Object.keys(value).length === 1 && accepts(value.fraction),
      {
        placeholder: 'share',
        expected: 'a share such as 30%',
        // Shifting the exponent gives the double that the fraction itself would be typed as.
        parse: (text) => /[.%]/.test(text) && { fraction: numberIn(text.replace(/%$/, 'e-2')) },
        format: ({ fraction }) => `${Number((100 * fraction).toPrecision(12))}%`,
      },
    ),
    copy: ({ fraction }) => ({ fraction }),
  };
}

/** Text takes the first of `rules` that accepts its own reading of it. */
export function either<Rules extends Rule[]>(placeholder: string, ...rules: Rules) {
  const ruleFor = (value: unknown) => rules.find(({ accepts }) => accepts(value));
  const listed = (wordsOf: (one: Rule) => string) =>
    alternatives(
      rules.flatMap((one) => one.choices?.map((choice) => JSON.stringify(choice)) ?? wordsOf(one)),
    );
  const union: Rule = {
    ...rule(
      listed(({ expected }) => expected),
      (value) => ruleFor(value) !== undefined,
      {
        placeholder,
        expected: listed((one) => formOf(one).expected ?? one.expected).replaceAll('"', ''),
        parse: (text, earlier) =>
          rules.map((one) => formOf(one).parse(text, earlier)).find((value, at) => rules[at].accepts(value)),
        format: (value) => formOf(ruleFor(value) as Rule).format(value),
      },
    ),
    copy: (value) => ruleFor(value)?.copy?.(value) ?? value,
  };
  return union as Rule<ValueOf<Rules[number]>>;
}

export const BOOLEAN: Rule<boolean> = oneOf(true, false);
export const COUNT = whole(1);
export const AT_LEAST_ZERO = number('a number, 0 or more', (value) => value >= 0);
export const COLUMN = words("a column's name", 'column');
export const COLUMNS = listOf(COLUMN, 'an array of column names', 'a,b');
export const LABEL = rule<string | number | boolean>(
  "a class's label",
  (value) => isText(value) || typeof value === 'boolean' || Number.isFinite(value),
  { placeholder: 'class' },
);
