/** A model file is untrusted input: whatever passes here predicts without a crash or a hang. */
import type { Copier } from '../../core/arrays.js';
import { ByteReader } from '../../core/bytes.js';
import { CopseError } from '../../core/errors.js';
import { TreeBuilder } from '../../tree/builder.js';
import type { Tree, TreeShape } from '../../tree/layout.js';
import { shrinkTree } from '../../tree/shrink.js';
import { entriesOf } from '../../tree/split.js';
import { readNode } from './tree-bytes.js';

const damaged = (reason: string): CopseError =>
  new CopseError('BAD_MODEL', `The model is damaged: ${reason}. Copy or train it again.`);

export function verify(condition: unknown, reason = 'it was cut short or changed'): asserts condition {
  if (!condition) throw damaged(reason);
}

/** Content of the wrong shape trips over itself in more ways than are worth a check each. */
export function refusingDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof CopseError ? error : damaged((error as Error).message);
  }
}

/** Builds trees from their bytes, refusing any node that does not fit `shape` or the nodes before it. */
export function buildTrees(
  shape: TreeShape,
  shrinkageWeight: number,
  sections: readonly Uint8Array[],
  copies: Copier,
): Tree[] {
  const { classCount, categoryCounts } = shape;
  const builder = new TreeBuilder(shape);
  const isEntry = (value: number, at: number): boolean =>
    Number.isFinite(value) &&
    (at & 1 ? value > 0 : !classCount || (value >>> 0 === value && value < classCount));
  verify(sections.length && shrinkageWeight >= 0);
  return sections.map((section) => {
    for (const reader = new ByteReader(section); reader.at < section.length; ) {
      const node = readNode(reader);
      verify(!builder.isComplete);
      if (node.kind === 'leaf') {
        const { entries } = node;
        verify(entries.every(isEntry));
        builder.leaf(entries, entries.length >> 1);
        continue;
      }
      const known = categoryCounts[node.feature];
      if (node.kind === 'threshold') {
        verify(known < 0 && !Number.isNaN(+node.threshold));
        builder.threshold(node.feature, +node.threshold, node.gaps);
        continue;
      }
      const entries = entriesOf(node);
      const count = node.cuts ? node.cuts.length + 1 : known;
      verify((node.cuts ? known < 0 : known >= 0) && entries.every((entry) => entry >>> 1 < count));
      builder.categories(node, entries);
    }
    verify(builder.isComplete);
    return shrinkTree(builder.finish(copies), classCount, shrinkageWeight, copies);
  });
}
