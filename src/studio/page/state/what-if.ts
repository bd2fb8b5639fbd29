import { computed, effect, signal } from '@preact/signals';
import type { Remote } from 'comlink';
import type { Cell, Explanation, Feature } from '../../../index.js';
import { formatDate } from '../../../table/format-date.js';
import { cellMatcher } from '../../../table/match/match-cell.js';
import type { HeldModel, ModelSummary } from '../../engine/held-model.js';

/** A field's text; null where a field for numbers holds something else, which browsers do not hand over. */
type Edit = string | null;

export const textOf = ({ type }: Feature, cell: Cell = null): string =>
  cell !== null && type === 'date' ? formatDate(Number(cell)) : String(cell ?? '');

/** Numbers are passed as numbers, since text would be read with the training file's decimal mark. */
const cellOf = ({ type }: Feature, text: Edit): Cell =>
  !text ? null : type === 'numeric' ? Number(text) : text;

/** One row, the user's changes to it, and the model's answer. Without a table, the row starts empty. */
export class WhatIf {
  readonly rowNumber = signal('1');
  readonly row = signal<ReadonlyMap<string, Cell> | undefined>(undefined);
  readonly edits = signal<ReadonlyMap<Feature, Edit>>(new Map());
  /** The features, the most important first, and the range of a regressor's answers. */
  readonly outline = signal<{ features: readonly Feature[]; spread: number } | undefined>(undefined);
  readonly answer = signal<ReturnType<HeldModel['predict']> | undefined>(undefined);
  readonly reasons = signal<Explanation | undefined>(undefined);
  readonly isBusy = signal(false);
  /** Undefined while a field holds what the model cannot take. */
  readonly cells = computed(() => {
    const { features } = this.#model;
    if (!this.row.value || features.some((feature) => this.faultOf(feature))) return undefined;
    return features.map((feature) => cellOf(feature, this.textOf(feature)));
  });
  readonly #held: Remote<HeldModel>;
  readonly #model: ModelSummary;

  constructor(held: Remote<HeldModel>, model: ModelSummary) {
    this.#held = held;
    this.#model = model;
  }

  originalOf(feature: Feature): string {
    return textOf(feature, this.row.value?.get(feature.name));
  }

  textOf(feature: Feature): Edit {
    const edit = this.edits.value.get(feature);
    return edit === undefined ? this.originalOf(feature) : edit;
  }

  faultOf(feature: Feature): string | undefined {
    const text = this.textOf(feature);
    if (text === null) return 'This is not a number.';
    const isBadDate = feature.type === 'date' && cellMatcher(feature)(text) === undefined;
    return isBadDate ? `“${text}” is not a date. Write it as 2024-12-31.` : undefined;
  }

  edit(feature: Feature, text: Edit): void {
    this.edits.value = new Map(this.edits.value).set(feature, text);
  }

  async loadRow(number: number): Promise<void> {
    this.row.value = this.#model.training ? await this.#held.row(number - 1) : new Map();
    this.edits.value = new Map();
  }

  /** Keeps the answer in step with the fields, until the function that it returns is called. */
  follow(): () => void {
    if (!this.outline.peek()) void this.#begin();
    let queue = Promise.resolve();
    return effect(() => {
      const cells = this.cells.value;
      let isLatest = true;
      this.isBusy.value = Boolean(cells);
      // Reasons can take a second in a large forest, so they are worked out for the latest values only.
      queue = queue.then(async () => {
        if (cells && isLatest) this.answer.value = await this.#held.predict(cells);
        if (cells && isLatest) this.reasons.value = await this.#held.explain(cells);
        if (isLatest) this.isBusy.value = false;
      });
      return () => {
        isLatest = false;
      };
    });
  }

  async #begin(): Promise<void> {
    const byName = new Map(this.#model.features.map((feature) => [feature.name, feature]));
    const [ranking, spread] = await Promise.all([
      this.#held.importance(),
      this.#held.spread(),
      this.row.peek() ?? this.loadRow(1),
    ]);
    this.outline.value = { features: ranking.map(({ feature }) => byName.get(feature) as Feature), spread };
  }
}
