import { counted } from '../../core/words.js';
import type { ColumnType, ReadOptions } from '../../index.js';
import { element } from '../../report/view/dom.js';
import { quote } from '../../table/cells.js';
import type { ColumnSummary } from '../engine/columns.js';
import { blame, type Choice, labelFor, listInParts, select } from './controls.js';
import { LABELS, TYPE_NAMES } from './wording.js';

type Correction = ColumnType | 'ignore';

interface Line {
  readonly control: HTMLSelectElement;
  readonly gaps: HTMLElement;
  readonly values: HTMLElement;
}

const CHOICES: readonly Choice[] = [['', 'Detect'], ...Object.entries(TYPE_NAMES), ['ignore', LABELS.ignore]];

/** A line for each column, with its type for the user to correct. Lines are updated in place, to keep the focus. */
export class ColumnList {
  readonly element = element('div');
  readonly #onChange: () => void;
  readonly #corrections = new Map<string, Correction>();
  readonly #lines = new Map<string, Line>();
  #names: readonly string[] = [];
  #summaries = new Map<string, ColumnSummary>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** In the file's order, whatever order they were made in, so that the model is the same too. */
  corrections(): Pick<ReadOptions, 'types' | 'ignore'> {
    const all = this.#names.map((name) => [name, this.#corrections.get(name)] as const);
    const ignore = all.filter(([, correction]) => correction === 'ignore').map(([name]) => name);
    const types = all.filter(([, correction]) => correction && correction !== 'ignore');
    return {
      ...(types.length > 0 && { types: Object.fromEntries(types) as Record<string, ColumnType> }),
      ...(ignore.length > 0 && { ignore }),
    };
  }

  clear(): void {
    this.#corrections.clear();
    this.show([]);
  }

  /** Without `columns`, the cells could not be read. */
  show(names: readonly string[], columns: readonly ColumnSummary[] = []): void {
    this.#summaries = new Map(columns.map((column) => [column.name, column]));
    if (JSON.stringify(names) !== JSON.stringify(this.#names)) {
      this.#names = names;
      this.#lines.clear();
      const list = element('ul.columns');
      const more = listInParts(list, names, (name) => this.#draw(name));
      this.element.replaceChildren(names.length > 0 ? element('div', list, more) : '');
    }
    for (const [name, line] of this.#lines) this.#fill(name, line);
  }

  /** Shows a message at the column that it begins with, if there is one. */
  blame(message: string): boolean {
    for (const [name, { control }] of this.#lines) {
      if (!message.startsWith(`Column ${quote(name)}`)) continue;
      blame(control, message);
      control.focus();
      return true;
    }
    return false;
  }

  #draw(name: string): HTMLElement {
    const control = select(CHOICES);
    control.value = this.#corrections.get(name) ?? '';
    control.onchange = () => {
      if (control.value) this.#corrections.set(name, control.value as Correction);
      else this.#corrections.delete(name);
      this.#onChange();
    };
    const line = { control, gaps: element('small'), values: element('small') };
    this.#lines.set(name, line);
    this.#fill(name, line);
    return element('li.column', labelFor(control, name || '(no name)'), control, line.gaps, line.values);
  }

  #fill(name: string, { control, gaps, values }: Line): void {
    const column = this.#summaries.get(name);
    if (column && !this.#corrections.has(name))
      control.options[0].text = `${TYPE_NAMES[column.type]} (detected)`;
    gaps.textContent = column ? (column.gaps > 0 ? counted(column.gaps, 'gap') : 'no gaps') : '';
    values.textContent = column?.values ?? '';
  }
}
