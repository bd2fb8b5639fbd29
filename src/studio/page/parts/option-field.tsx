import { objection } from '../../../options/applicability.js';
import { type Option, usualText } from '../../../options/option.js';
import { capitalised } from '../../../report/view/wording.js';
import { valueLabel } from '../wording.js';
import { type Choice, Field, type FieldProps } from './controls.js';

interface OptionFieldProps extends Omit<FieldProps, 'label'> {
  readonly entry: Option;
  /** The other options, by which some of this one's choices may not apply. */
  readonly others?: object;
  /** The words for leaving it empty, where it has no constant default. */
  readonly unset?: string;
}

/** The field for one of the library's options, made from its entry. */
export function OptionField({ entry, others = {}, unset = 'Automatic', ...field }: OptionFieldProps) {
  const isSwitch = entry.choices?.includes(false) && !entry.off;
  const usual =
    typeof entry.default === 'function' ? undefined : (entry.default ?? (isSwitch ? false : undefined));
  // A choice that no longer applies stays in sight while it is chosen, for training to say what is wrong.
  const isOffered = (value: unknown): boolean =>
    String(value) === field.value || (value !== usual && !objection(entry, others, value));
  const choices = entry.choices && [
    ['', usual === undefined ? unset : valueLabel(entry, usual)] as const,
    ...entry.choices.filter(isOffered).map((value): Choice => [String(value), valueLabel(entry, value)]),
  ];
  const repeatsLabel = entry.help.endsWith(entry.label.toLowerCase());
  const placeholder = capitalised(usualText(entry) ?? unset);
  return (
    <Field label={entry.label} choices={choices} placeholder={placeholder} {...field}>
      {!(field.choices ?? choices) && !repeatsLabel && <small>{capitalised(entry.help)}</small>}
    </Field>
  );
}
