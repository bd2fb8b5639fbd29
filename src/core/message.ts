/**
 * Errors and notices as data. A message names options as settings, which each interface spells in its own
 * way: the library as properties, the command as flags, the studio as fields.
 */
export interface Setting {
  readonly option: string;
  readonly value?: unknown;
}

export type Phrase = string | number | Setting | readonly Phrase[];

/** Where the matter lies. Rows are counted from 1, without the header. */
export interface Details {
  readonly file?: string;
  readonly line?: number;
  readonly row?: number;
  readonly column?: string;
  readonly option?: string;
}

/** Plain JSON. */
export interface Statement {
  /** Whole sentences. */
  readonly says: Phrase;
  /** Alternatives, each an order in lower case and without a full stop: "fix the cell". */
  readonly cures?: readonly Phrase[];
  readonly details?: Details;
}

/** A string is a message that names no option and no place. */
export type Message = string | Statement;

type Speller = (setting: Setting) => string;

export const setting = (option: string, value?: unknown): Setting => ({ option, value });

/** A template that keeps its settings as data: phrase`use ${setting('header', false)}`. */
export const phrase = (texts: TemplateStringsArray, ...parts: Phrase[]): Phrase =>
  texts.map((text, at) => [text, parts[at] ?? '']);

const partsOf = (whole: Phrase): (string | number | Setting)[] => ([whole] as string[]).flat(Infinity);

export const settingsIn = (whole: Phrase): Setting[] =>
  partsOf(whole).filter((part) => typeof part === 'object');

const asProperty: Speller = ({ option, value }) =>
  `\`${option}${value === undefined ? '' : `: ${JSON.stringify(value)}`}\``;

/** An interface that lacks an option leaves out the cures that name it before it calls this. */
export function worded(message: Message, spell: Speller = asProperty): string {
  if (typeof message === 'string') return message;
  const words = (whole: Phrase): string =>
    partsOf(whole)
      .map((part) => (typeof part === 'object' ? spell(part) : part))
      .join('');
  const cure = message.cures?.map(words).join(', or ');
  return words(message.says) + (cure ? ` ${cure[0].toUpperCase()}${cure.slice(1)}.` : '');
}

export interface Noticed {
  readonly notices: readonly string[];
  /** The notices as data, for copse's own interfaces; not stable. */
  readonly messages: readonly Message[];
}

export const noticesOf = (messages: readonly Message[]): Noticed => ({
  notices: messages.map((message) => worded(message)),
  messages,
});
