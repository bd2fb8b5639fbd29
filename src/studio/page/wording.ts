/** The library's messages, with the page's fields for their settings. */
import {
  type Message,
  type Phrase,
  type Setting,
  type Statement,
  settingsIn,
  worded,
} from '../../core/message.js';
import type { ColumnType } from '../../index.js';
import { LEARNER_OPTIONS } from '../../options/learner-options.js';
import type { Option, OptionTable } from '../../options/option.js';
import { FILE_OPTIONS } from '../../read/options.js';

export const TYPE_NAMES: Readonly<Record<ColumnType, string>> = {
  numeric: 'Number',
  categorical: 'Category',
  date: 'Date',
};

const { features: _, ...LEARNER_FIELDS } = LEARNER_OPTIONS;
/** Every option that has a field on the way from a table to a model. */
export const FIELDS: OptionTable = { ...FILE_OPTIONS, ...LEARNER_FIELDS };

/** What a field calls one of its values. */
export function valueLabel({ choiceLabels, text }: Option, value: unknown): string {
  const plain = typeof value === 'boolean' ? (value ? 'On' : 'Off') : (text?.format(value) ?? String(value));
  return choiceLabels?.[String(value)] ?? plain;
}

function asField({ option, value }: Setting): string {
  const entry = FIELDS[option];
  if (!entry) return option;
  if (value === undefined || option === 'ignore') return `“${entry.label}”`;
  const choice =
    option === 'types' ? TYPE_NAMES[Object.values(Object(value))[0] as ColumnType] : valueLabel(entry, value);
  return `“${choice}” under “${entry.label}”`;
}

/** `offered` are the options that the user can reach from here. Cures that need another are left out. */
export function inStudioWords(message: Message, offered: OptionTable = FIELDS): string {
  if (typeof message === 'string') return message;
  const isOffered = (cure: Phrase): boolean => settingsIn(cure).every(({ option }) => option in offered);
  return worded({ ...message, cures: message.cures?.filter(isOffered) }, asField);
}

/** The options that a message is about, the one at fault first. */
export function optionsIn({ says, cures = [], details }: Statement): string[] {
  return [details?.option ?? [], settingsIn([says, cures]).map(({ option }) => option)].flat();
}
