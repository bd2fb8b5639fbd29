/** One tree as a section of the model file; docs/model-format.md is the specification. */
import { ByteReader, ByteWriter, damagedModel } from '../../core/bytes.js';
import type { Tree } from '../../tree/layout.js';
import { replayTree } from '../../tree/replay.js';
import type { CategorySplit, GapRule, ThresholdSplit, TreeSink } from '../../tree/split.js';

const LEAF = 0;
const CATEGORIES = 1;
const THRESHOLD = 2;
const GAP_RULES: readonly GapRule[] = ['left', 'right', 'spread', 'branch', 'none'];
/** A node's tag is its form, plus this many times its feature or, in a leaf, its count of entries. */
const FORMS = 5;

export function treeToBytes(tree: Tree): Uint8Array {
  const writer = new ByteWriter();
  const writeList = (list: readonly number[] = []): void => {
    writer.count(list.length);
    for (const item of list) writer.number(item);
  };
  replayTree(tree, {
    threshold(feature, threshold, gaps) {
      writer.count(feature * FORMS + THRESHOLD + GAP_RULES.indexOf(gaps));
      writer.number(threshold);
    },
    categories(split) {
      writer.count(split.feature * FORMS + CATEGORIES);
      writer.count(GAP_RULES.indexOf(split.gaps));
      writeList(split.cuts);
      if (split.kind === 'multiway') writeList(split.categories);
      else {
        writeList(split.left);
        writeList(split.right);
        writer.count(Number(split.others === 'right') + 2 * Number(split.pooled));
      }
    },
    leaf(entries, count) {
      writer.count(count * FORMS + LEAF);
      for (let i = 0; i < 2 * count; i++) writer.number(entries[i]);
    },
  });
  return writer.written();
}

function readList(reader: ByteReader): number[] {
  const list = [];
  for (let left = reader.count(); left > 0; left--) list.push(reader.number());
  return list;
}

function readCategorySplit(reader: ByteReader, feature: number): CategorySplit {
  const gaps = GAP_RULES[reader.count()];
  const cuts = readList(reader);
  const common = { feature, cuts: cuts.length > 0 ? cuts : undefined };
  const left = readList(reader);
  if (gaps !== 'left' && gaps !== 'right') return { kind: 'multiway', categories: left, gaps, ...common };
  const right = readList(reader);
  const rest = reader.count();
  return {
    kind: 'subset',
    left,
    right,
    gaps,
    others: rest & 1 ? 'right' : 'left',
    pooled: rest > 1,
    ...common,
  };
}

export function sendTreeBytes(bytes: Uint8Array, sink: TreeSink): void {
  const reader = new ByteReader(bytes);
  let entries = new Float64Array(16);
  while (reader.remaining > 0) {
    const tag = reader.count();
    const form = tag % FORMS;
    const index = (tag / FORMS) | 0;
    if (form === CATEGORIES) sink.categories(readCategorySplit(reader, index));
    else if (form !== LEAF) {
      sink.threshold(index, reader.number(), GAP_RULES[form - THRESHOLD] as ThresholdSplit['gaps']);
    } else {
      if (index > reader.remaining) throw damagedModel('a section ends early');
      if (2 * index > entries.length) entries = new Float64Array(2 * index);
      for (let i = 0; i < 2 * index; i++) entries[i] = reader.number();
      sink.leaf(entries, index);
    }
  }
}
