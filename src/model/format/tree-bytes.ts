/** One tree as a section of the model file; docs/model-format.md is the specification. */
import { ByteReader, ByteWriter, damagedModel } from '../../core/bytes.js';
import type { Tree } from '../../tree/layout.js';
import { replayTree } from '../../tree/replay.js';
import type { CategorySplit, GapRule, SubsetSplit, ThresholdSplit, TreeSink } from '../../tree/split.js';

const LEAF = 0;
const CATEGORIES = 1;
const THRESHOLD = 2;
const GAP_RULES: readonly GapRule[] = ['left', 'right', 'spread', 'branch', 'none'];
/** A node's tag is its form, plus this many times its feature or, in a leaf, its count of entries. */
const FORMS = 5;
/** A short subset starts with this many times its count of groups, plus its flags; a long one with its gap rule. */
const SHORT_SUBSET = 8;
/** A group is four categories, each a digit in base 3: not listed, left or right. */
const GROUP_VALUES = 81;
const DIGITS = [1, 3, 9, 27];

/** Each group that lists a category, plus GROUP_VALUES for every empty one since the last. */
function groupsOf({ left, right }: SubsetSplit): number[] {
  const groups: number[] = [];
  for (let l = 0, r = 0, last = -1; l < left.length || r < right.length; ) {
    const isRight = l === left.length || right[r] < left[l];
    const code = isRight ? right[r++] : left[l++];
    if (code >> 2 > last) groups.push(((code >> 2) - last - 1) * GROUP_VALUES);
    last = code >> 2;
    groups[groups.length - 1] += DIGITS[code & 3] << +isRight;
  }
  return groups;
}

/** Without the short forms, this is what format 1 held. */
export function treeToBytes(tree: Tree, isShort = true): Uint8Array {
  const writer = new ByteWriter();
  const writeList = (list: readonly number[] = []): void => {
    writer.count(list.length);
    for (const item of list) writer.number(item);
  };
  replayTree(tree, {
    threshold(feature, threshold, gaps) {
      writer.count(feature * FORMS + THRESHOLD + GAP_RULES.indexOf(gaps));
      writer.number(threshold, isShort);
    },
    categories(split) {
      writer.count(split.feature * FORMS + CATEGORIES);
      const gapRule = GAP_RULES.indexOf(split.gaps);
      const isSubset = split.kind === 'subset';
      const rest = isSubset ? +(split.others === 'right') + 2 * +split.pooled : 0;
      const groups = isSubset && isShort && !split.cuts ? groupsOf(split) : [];
      if (groups.length > 0) {
        writer.count(groups.length * SHORT_SUBSET + 2 * rest + gapRule);
        for (const group of groups) writer.count(group);
        return;
      }
      writer.count(gapRule);
      writeList(split.cuts);
      writeList(isSubset ? split.left : split.categories);
      if (isSubset) {
        writeList(split.right);
        writer.count(rest);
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
  const head = reader.count();
  const isShort = head >= SHORT_SUBSET;
  const gaps = GAP_RULES[isShort ? head & 1 : head];
  const list = (): number[] => (isShort ? [] : readList(reader));
  const bins = list();
  const cuts = bins.length > 0 ? bins : undefined;
  const left = list();
  if (gaps !== 'left' && gaps !== 'right') return { kind: 'multiway', feature, categories: left, gaps, cuts };
  const right = list();
  const rest = isShort ? head >> 1 : reader.count();
  for (let groups = head >> 3, code = 0; groups > 0; groups--) {
    const group = reader.count();
    code += 4 * ((group / GROUP_VALUES) | 0);
    for (let place = 0; place < 4; place++, code++) {
      const digit = ((group / DIGITS[place]) | 0) % 3;
      if (digit > 0) (digit > 1 ? right : left).push(code);
    }
  }
  const others = rest & 1 ? 'right' : 'left';
  return { kind: 'subset', feature, left, right, gaps, others, pooled: (rest & 2) > 0, cuts };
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
