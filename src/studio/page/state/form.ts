import { signal } from '@preact/signals';
import { objection } from '../../../options/applicability.js';
import { type OptionsOf, type OptionTable, valueFromText } from '../../../options/option.js';

/** The fields for a table of the library's options, as the user left them. An empty field sets nothing. */
export class Form<Table extends OptionTable> {
  readonly table: Table;
  readonly texts = signal<Readonly<Record<string, string>>>({});
  /** Whether the fields that fold away are in sight. */
  readonly isUnfolded = signal(false);

  constructor(table: Table) {
    this.table = table;
  }

  set(changes: Readonly<Record<string, string>>): void {
    this.texts.value = { ...this.texts.value, ...changes };
  }

  /** Fills the fields with these options, and empties the others. */
  show(options: Readonly<Record<string, unknown>>): void {
    const given = Object.entries(this.table).filter(([name]) => options[name] !== undefined);
    this.texts.value = Object.fromEntries(
      given.map(([name, { text }]) => [name, text?.format(options[name]) ?? '']),
    );
  }

  /** The fields that apply, each judged by the values of those before it; and these values, unchecked. */
  applicable(): { names: string[]; values: object } {
    const names: string[] = [];
    const values: Record<string, unknown> = {};
    for (const [name, entry] of Object.entries(this.table)) {
      if (objection(entry, values)) continue;
      names.push(name);
      const text = this.texts.value[name];
      if (text) values[name] = entry.text?.parse(text);
    }
    return { names, values };
  }

  /** Throws at the first text that its option refuses. */
  options(): OptionsOf<Table> {
    const entries = Object.keys(this.applicable().values).map((name) => [
      name,
      valueFromText(name, this.table[name], this.texts.value[name]),
    ]);
    return Object.fromEntries(entries);
  }
}
