/** One tree as a section of the model file; docs/model-format.md is the specification. */
import { ByteReader, ByteWriter } from '../../core/bytes.js';
import { type CategorySplit, entriesOf, type GapRule, type ThresholdSplit } from '../../tree/split.js';

/** A tree is a list of these, in the order of TreeSink. JSON has no infinities, so those thresholds are strings. */
export type NodeJson =
  | (Omit<ThresholdSplit, 'threshold'> & { readonly threshold: number | string })
  | CategorySplit
  | { readonly kind: 'leaf'; readonly entries: readonly number[] };

const LEAF = 0;
const CATEGORIES = 1;
const THRESHOLD = 2;
/** A node's tag is its form, plus this many times its feature or, in a leaf, its count of entries. */
const FORMS = 5;
const GAP_RULES: readonly GapRule[] = ['left', 'right', 'spread', 'branch', 'none'];
/** A short subset starts with this many times its count of groups, plus its flags; a long one with its gap rule. */
const SHORT_SUBSET = 8;
/** A group is four categories, each a digit in base 3: not listed, left or right. */
const GROUP_VALUES = 81;
const DIGITS = [1, 3, 9, 27];

/** Each group that lists a category, plus GROUP_VALUES for every empty one since the last. */
function groupsOf(split: CategorySplit): number[] {
  const groups: number[] = [];
  let next = 0;
  for (const entry of entriesOf(split)) {
    const group = entry >> 3;
    if (group >= next) groups.push((group - next) * GROUP_VALUES);
    groups[groups.length - 1] += DIGITS[(entry >> 1) & 3] << (entry & 1);
    next = group + 1;
  }
  return groups;
}

/** Without the short forms, this is what format 1 held. */
export function writeTree(nodes: readonly NodeJson[], isShort: boolean): Uint8Array {
  const writer = new ByteWriter();
  const writeList = (list: readonly number[], tag = list.length): void => {
    writer.count(tag);
    for (const item of list) writer.number(item);
  };
  for (const node of nodes) {
    if (node.kind === 'leaf') {
      writeList(node.entries, (node.entries.length >> 1) * FORMS + LEAF);
      continue;
    }
    const gapRule = GAP_RULES.indexOf(node.gaps);
    if (node.kind === 'threshold') {
      writer.count(node.feature * FORMS + THRESHOLD + gapRule);
      writer.number(+node.threshold, isShort);
      continue;
    }
    const isSubset = node.kind === 'subset';
    const flags = isSubset ? +(node.others === 'right') + 2 * +node.pooled : 0;
    const groups = isSubset && isShort && !node.cuts ? groupsOf(node) : [];
    writer.count(node.feature * FORMS + CATEGORIES);
    if (groups.length) {
      writer.count(groups.length * SHORT_SUBSET + 2 * flags + gapRule);
      for (const group of groups) writer.count(group);
      continue;
    }
    writer.count(gapRule);
    writeList(node.cuts ?? []);
    if (isSubset) {
      writeList(node.left);
      writeList(node.right);
      writer.count(flags);
    } else writeList(node.categories);
  }
  return writer.written();
}

function readList(reader: ByteReader, length = reader.count()): number[] {
  const list = [];
  while (list.length < length) list.push(reader.number());
  return list;
}

function readCategorySplit(reader: ByteReader, feature: number): CategorySplit {
  const head = reader.count();
  const isShort = head >= SHORT_SUBSET;
  const gaps = GAP_RULES[isShort ? head & 1 : head];
  const cuts = isShort ? [] : readList(reader);
  const left = isShort ? [] : readList(reader);
  const bins = cuts.length > 0 && { cuts };
  if (gaps !== 'left' && gaps !== 'right')
    return { kind: 'multiway', feature, categories: left, gaps, ...bins };
  const right = isShort ? [] : readList(reader);
  const flags = isShort ? head >> 1 : reader.count();
  for (let groups = head >> 3, code = 0; groups--; ) {
    const group = reader.count();
    code += 4 * ((group / GROUP_VALUES) | 0);
    for (let place = 0, digits = group; place < 4; place++, code++, digits = (digits / 3) | 0) {
      if (digits % 3) (digits % 3 > 1 ? right : left).push(code);
    }
  }
  const others = flags & 1 ? 'right' : 'left';
  return { kind: 'subset', feature, left, right, gaps, others, pooled: (flags & 2) > 0, ...bins };
}

export function readNode(reader: ByteReader): NodeJson {
  const tag = reader.count();
  const form = tag % FORMS;
  const feature = (tag / FORMS) | 0;
  if (form === LEAF) return { kind: 'leaf', entries: readList(reader, 2 * feature) };
  if (form === CATEGORIES) return readCategorySplit(reader, feature);
  const value = reader.number();
  const gaps = GAP_RULES[form - THRESHOLD] as ThresholdSplit['gaps'];
  return { kind: 'threshold', feature, threshold: Number.isFinite(value) ? value : `${value}`, gaps };
}

/** Bytes that end early throw a RangeError. */
export function readTree(bytes: Uint8Array): NodeJson[] {
  const reader = new ByteReader(bytes);
  const nodes = [];
  while (reader.at < bytes.length) nodes.push(readNode(reader));
  return nodes;
}
