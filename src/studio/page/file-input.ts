import type { ReadOptions } from '../../index.js';
import { element } from '../../report/view/dom.js';
import { button, create } from './controls.js';
import { choiceField, textField, valuesOf } from './option-fields.js';
import type { OptionName } from './wording.js';

export interface FileInput {
  readonly element: HTMLElement;
  /** Shows that `file` is the chosen one, and forgets how the last was read. */
  show(file: File): void;
  reading(): ReadOptions;
  /** Unfolds the reading options if a message names one of them. */
  reveal(options: readonly OptionName[]): void;
}

const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'arff', 'parquet', 'arrow', 'xlsx'];

const readingFields = () => [
  choiceField('header', 'Detect', [
    ['true', 'Names'],
    ['false', 'Data'],
  ]),
  textField('delimiter', 'Detect', 'One character, or tab'),
  choiceField('decimal', 'Detect', [
    ['.', 'Point'],
    [',', 'Comma'],
  ]),
  choiceField('dateOrder', 'Detect', [
    ['dmy', 'Day, month, year'],
    ['mdy', 'Month, day, year'],
    ['ymd', 'Year, month, day'],
  ]),
  textField('missing', 'NA, null, ?', 'With commas between them', (text) =>
    text.split(',').map((word) => word.trim()),
  ),
  textField('encoding', 'utf-8', 'Such as windows-1252 or gbk'),
  textField('sheet', 'The first', 'Of a workbook, by name or number'),
  choiceField(
    'format',
    'Detect',
    FORMATS.map((format) => [format, format]),
  ),
];

/** A place to drop or choose a file, with the options for reading it. */
export function fileInput(
  invitation: string,
  onFile: (file: File) => void,
  onReading: (changed: OptionName) => void,
): FileInput {
  const picker = create('input', { type: 'file', hidden: true });
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    // Emptied, so that a file that has been mended can be chosen again.
    picker.value = '';
    if (file) onFile(file);
  };
  const title = element('strong', invitation);
  const choose = button('Choose a file', () => picker.click(), 'button primary');
  const formats = element('small', 'CSV, Excel, JSON, Parquet, Arrow or ARFF');
  const zone = element('div.drop', title, choose, formats, picker);

  const fields = readingFields();
  for (const { name, control } of fields) control.onchange = () => onReading(name);
  const form = element('div.fields', ...fields.map((field) => field.element));
  const details = create('details', { hidden: true }, element('summary', 'How the file is read'), form);

  return {
    element: element('div', zone, details),
    show(file) {
      zone.classList.add('filled');
      title.textContent = file.name;
      Object.assign(choose, { textContent: 'Change', className: 'button' });
      Object.assign(details, { hidden: false, open: false });
      for (const { control } of fields) control.value = '';
    },
    reading: () => valuesOf(fields),
    reveal(options) {
      details.open ||= fields.some(({ name }) => options.includes(name));
    },
  };
}
