/** A model file is untrusted input: whatever passes here predicts without a crash or a hang. */

import { damagedModel } from '../../core/bytes.js';
import { partOf } from '../../features/parts.js';
import type { Feature } from '../../table/column.js';
import type { TreeBuilder } from '../../tree/builder.js';
import type { TreeShape } from '../../tree/layout.js';
import { branchCount, type TreeSink } from '../../tree/split.js';
import type { ModelHeader } from '../header.js';

export function verify(condition: unknown, part: string): asserts condition {
  if (!condition) throw damagedModel(`${part} is not valid`);
}

const isIndex = (value: number, count: number): boolean =>
  Number.isInteger(value) && value >= 0 && value < count;

function isFeature({ name, type, categories }: Feature): boolean {
  if (typeof name !== 'string') return false;
  if (type !== 'categorical') return (type === 'numeric' || type === 'date') && categories === undefined;
  return Array.isArray(categories) && categories.every((label) => typeof label !== 'object');
}

export function verifyHeader(header: ModelHeader): void {
  const { options, target, features, notices, shrinkageWeight } = header;
  verify(
    isFeature(target) &&
      features.every(isFeature) &&
      !header.sources?.some(({ column, part }, at) => column > at || (part && !(partOf(0, part) >= 0))) &&
      options.task === (target.categories ? 'classification' : 'regression') &&
      target.categories?.length !== 0 &&
      (target.categories?.length !== 2 || target.categories.some((label) => label === options.positive)) &&
      Array.isArray(notices) &&
      Object.values(header.decision ?? {})
        .flat()
        .every(Number.isFinite) &&
      Number.isFinite(shrinkageWeight) &&
      shrinkageWeight >= 0,
    'the header',
  );
}

/** Passes nodes on to `builder`, once it is sure that they fit the shape and each other. */
export function verifyingSink(builder: TreeBuilder, { classCount, categoryCounts }: TreeShape): TreeSink {
  const verifyNode = (condition: boolean): void => verify(condition && !builder.isComplete, 'a node');
  return {
    threshold(feature, threshold, gaps) {
      verifyNode(categoryCounts[feature] === -1 && !Number.isNaN(threshold));
      builder.threshold(feature, threshold, gaps);
    },
    categories(split) {
      const { cuts } = split;
      const known = categoryCounts[split.feature];
      const count = cuts ? cuts.length + 1 : known;
      const isList = (list: readonly number[]): boolean =>
        list.every((code, i) => isIndex(code, count) && (i === 0 || code > list[i - 1]));
      verifyNode(
        (cuts ? known === -1 && cuts.every(Number.isFinite) : known >= 0) &&
          split.gaps !== undefined &&
          branchCount(split) > 0 &&
          (split.kind === 'subset' ? isList(split.left) && isList(split.right) : isList(split.categories)),
      );
      builder.categories(split);
    },
    leaf(entries, count) {
      verifyNode(true);
      for (let i = 0; i < 2 * count; i += 2) {
        const isLabel = classCount > 0 ? isIndex(entries[i], classCount) : Number.isFinite(entries[i]);
        verifyNode(isLabel && entries[i + 1] > 0 && Number.isFinite(entries[i + 1]));
      }
      builder.leaf(entries, count);
    },
  };
}
