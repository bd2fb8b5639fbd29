/** Options as flags: each entry's flag and help, and how a message spells it. */
import { type Command, Option as Flag } from 'commander';
import { type Message, type Setting, settingsIn, worded } from '../../core/message.js';
import { kebabCase } from '../../core/words.js';
import { LEARNER_OPTIONS } from '../../options/learner-options.js';
import { type Option, type RuleTable, usualText, valueFromText } from '../../options/option.js';
import { alternatives } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { READ_OPTIONS } from '../../read/options.js';

const ENTRIES: RuleTable = { ...READ_OPTIONS, ...RUN_OPTIONS, ...LEARNER_OPTIONS };

const offFlag = (name: string, entry?: Partial<Option>): string =>
  entry?.off?.flag ?? `no-${kebabCase(name)}`;

function flagOf(name: string, entry: Option): Flag {
  const { shortFlag, choices = [], text } = entry;
  const names = `${shortFlag ? `-${shortFlag}, ` : ''}--${kebabCase(name)}`;
  const named = choices.filter((choice) => typeof choice === 'string');
  const values = named.length > 0 ? alternatives(named) : text?.expected;
  const usual = usualText(entry);
  const help = `${entry.help}${values ? `: ${values}` : ''}${usual ? ` (default: ${usual})` : ''}`;
  const isSwitch = choices.includes(true);
  if (isSwitch && named.length === 0) return new Flag(names, help);
  const value = isSwitch ? `[${text?.placeholder}]` : `<${text?.placeholder}>`;
  return new Flag(`${names} ${value}`, help).argParser((given, earlier) =>
    valueFromText(name, entry, given, earlier),
  );
}

/** Adds the flags that the command lacks. None has a default here: the library fills those in. */
export function addFlags(command: Command, table: RuleTable, heading = 'Options'): Command {
  const add = (flag: Flag) => command.addOption(flag.helpGroup(`${heading}:`));
  for (const [name, entry] of Object.entries(table)) {
    if (!entry.help || command.options.some((flag) => flag.attributeName() === name)) continue;
    add(flagOf(name, entry as Option));
    if (!entry.off) continue;
    add(new Flag(`--${offFlag(name, entry)}`, entry.off.help));
    if (entry.off.flag) command.on(`option:${entry.off.flag}`, () => command.setOptionValue(name, false));
  }
  return command;
}

/** An option's value as its flag takes it. */
export function flagValueText(name: string, value: unknown): string {
  const entry = ENTRIES[name];
  return entry?.text && entry.accepts(value) ? entry.text.format(value) : String(value);
}

const shellWord = (text: string): string =>
  /^[\p{L}\p{N}_.,:=%+@/-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** Ready to paste into a shell. */
export function asFlag({ option, value }: Setting): string {
  if (value === false) return `--${offFlag(option, ENTRIES[option])}`;
  const isBare = value === undefined || value === true;
  return `--${kebabCase(option)}${isBare ? '' : ` ${shellWord(flagValueText(option, value))}`}`;
}

/** A message with flags for its options, and without the cures that only a program could follow. */
export function inFlags(message: Message): string {
  if (typeof message === 'string') return message;
  const hasFlag = ({ option }: Setting) => !ENTRIES[option] || ENTRIES[option].text;
  const cures = message.cures?.filter((cure) => settingsIn(cure).every(hasFlag));
  return worded({ says: message.says, cures }, asFlag);
}
