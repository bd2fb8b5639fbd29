import { blame, type Choice, type Control, create, field, select } from './controls.js';
import { LABELS, type OptionName } from './wording.js';

/** The field for one of the library's options. Left empty, it sets nothing. */
export interface OptionField {
  readonly name: OptionName;
  readonly control: Control;
  readonly element: HTMLElement;
  value(): unknown;
}

export function optionField(
  name: OptionName,
  control: Control,
  hint?: string,
  parse: (text: string) => unknown = String,
): OptionField {
  const value = () => (control.value === '' ? undefined : parse(control.value));
  return { name, control, element: field(LABELS[name], control, hint), value };
}

export function textField(
  name: OptionName,
  placeholder: string,
  hint?: string,
  parse?: (text: string) => unknown,
): OptionField {
  return optionField(name, create('input', { placeholder, spellcheck: false }), hint, parse);
}

/** What is not a number is passed on as it is, for the library to refuse. */
export function numberField(name: OptionName, placeholder: string, hint?: string): OptionField {
  const parse = (text: string) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text);
  return optionField(name, create('input', { placeholder, inputMode: 'decimal' }), hint, parse);
}

/** `usual` is the text for leaving the option unset. */
export function choiceField(
  name: OptionName,
  usual: string,
  choices: readonly Choice[],
  hint?: string,
): OptionField {
  const parse = (text: string) => (text === 'true' || text === 'false' ? text === 'true' : text);
  return optionField(name, select([['', usual], ...choices]), hint, parse);
}

export function valuesOf(fields: readonly OptionField[]): object {
  const shown = fields.filter(({ element }) => !element.hidden);
  return Object.fromEntries(
    shown.map(({ name, value }) => [name, value()]).filter(([, value]) => value !== undefined),
  );
}

/** Shows a message at the first field that it names, if there is one. */
export function blameField(
  fields: readonly OptionField[],
  { text, options }: { text: string; options: readonly OptionName[] },
): boolean {
  const [named] = options.flatMap((option) =>
    fields.filter(({ name, element }) => name === option && !element.hidden),
  );
  if (!named) return false;
  blame(named.control, text);
  named.control.focus();
  return true;
}
