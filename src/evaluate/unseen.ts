import { counted } from '../core/words.js';
import { quote } from '../table/cells.js';
import { type Feature, type FeatureColumns, UNSEEN } from '../table/column.js';

/** Counts categories that training never saw: many of them mean that the data has changed its words. */
export class UnseenCounter {
  private readonly features: readonly Feature[];
  private readonly counts: number[];

  constructor(features: readonly Feature[]) {
    this.features = features;
    this.counts = features.map(() => 0);
  }

  add({ columns }: FeatureColumns): this {
    columns.forEach((cells, index) => {
      if (this.features[index].type !== 'categorical') return;
      for (let row = 0; row < cells.length; row++) if (cells[row] === UNSEEN) this.counts[index]++;
    });
    return this;
  }

  notices(): string[] {
    return this.features.flatMap(({ name }, index) => {
      const count = this.counts[index];
      return count > 0
        ? [`Column ${quote(name)}: a category that training never saw, in ${counted(count, 'row')}.`]
        : [];
    });
  }
}
