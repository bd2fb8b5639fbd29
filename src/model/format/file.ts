/** The model file and its JSON form; docs/model-format.md is the specification. */
import { ByteReader, ByteWriter, damagedModel } from '../../core/bytes.js';
import { crc32 } from '../../core/checksum.js';
import { CopseError } from '../../core/errors.js';
import { TreeBuilder } from '../../tree/builder.js';
import type { Tree, TreeShape } from '../../tree/layout.js';
import { shrinkTree } from '../../tree/shrink.js';
import type { TreeSink } from '../../tree/split.js';
import { type ModelHeader, shapeOf } from '../header.js';
import { sendTreeBytes, treeToBytes } from './tree-bytes.js';
import { type NodeJson, sendTreeJson, treeToJson } from './tree-json.js';
import { verify, verifyHeader, verifyingSink } from './validate.js';

const MAGIC = [0x89, 0x43, 0x50, 0x53];
const VERSION = 2;
const HEADER_SECTION = 1;
const TREE_SECTION = 2;
const CHECKSUM_BYTES = 4;
/** The CRC-32 of any bytes that end in the little-endian CRC-32 of the rest. */
const CRC_RESIDUE = 0x2144df1c;

export interface ModelParts {
  readonly header: ModelHeader;
  readonly trees: readonly Tree[];
}

export interface ModelJson {
  readonly format: 'copse';
  readonly version: number;
  readonly checksum: number;
  readonly header: ModelHeader;
  readonly trees: readonly (readonly NodeJson[])[];
}

export function notAModel(): CopseError {
  return new CopseError('BAD_MODEL', 'This is not a copse model: neither a model file nor its JSON form.');
}

function checkVersion(version: number): void {
  if (version >= 1 && version <= VERSION) return;
  throw new CopseError(
    'BAD_MODEL',
    `The model has format ${version}; this copse reads up to ${VERSION}. Upgrade copse.`,
  );
}

function buildTrees<Source>(
  header: ModelHeader,
  sources: readonly Source[],
  send: (source: Source, sink: TreeSink) => void,
): Tree[] {
  verifyHeader(header);
  verify(sources.length > 0, 'the list of trees');
  return buildShapedTrees(shapeOf(header), header.shrinkageWeight, sources, send);
}

/** Builds trees from untrusted sources, refusing any that does not fit `shape`. */
export function buildShapedTrees<Source>(
  shape: TreeShape,
  shrinkageWeight: number,
  sources: readonly Source[],
  send: (source: Source, sink: TreeSink) => void,
): Tree[] {
  const builder = new TreeBuilder(shape);
  const sink = verifyingSink(builder, shape);
  return sources.map((source) => {
    send(source, sink);
    verify(builder.isComplete, 'a tree');
    return shrinkTree(builder.finish(), shape.classCount, shrinkageWeight);
  });
}

export function isModelFile(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[i] === byte);
}

export function toFile({ header, trees }: ModelParts): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  const writeSection = (kind: number, bytes: Uint8Array): void => {
    writer.count(kind);
    writer.count(bytes.length);
    writer.append(bytes);
  };
  writer.append(Uint8Array.of(...MAGIC, VERSION));
  writeSection(HEADER_SECTION, new TextEncoder().encode(JSON.stringify(header)));
  for (const tree of trees) writeSection(TREE_SECTION, treeToBytes(tree));
  writer.append(new Uint8Array(Int32Array.of(crc32(writer.written())).buffer));
  return writer.written().slice();
}

export function fromFile(file: Uint8Array): ModelParts {
  if (crc32(file) !== CRC_RESIDUE) throw damagedModel('it was cut short or changed');
  const reader = new ByteReader(file.subarray(MAGIC.length, -CHECKSUM_BYTES));
  checkVersion(reader.count());
  let headerText = '';
  const treeSections = [];
  while (reader.remaining > 0) {
    const kind = reader.count();
    const bytes = reader.take(reader.count());
    if (kind === HEADER_SECTION) headerText = new TextDecoder().decode(bytes.slice());
    else if (kind === TREE_SECTION) treeSections.push(bytes);
  }
  const header: ModelHeader = JSON.parse(headerText);
  return { header, trees: buildTrees(header, treeSections, sendTreeBytes) };
}

/** The same in every version, so it sees no short forms. Keys are sorted, since databases that store JSON reorder them. */
function jsonChecksum({ header, trees }: ModelParts): number {
  const text = JSON.stringify(header, (_, value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return (
    trees.reduce(
      (sum, tree) => crc32(treeToBytes(tree, false), sum),
      crc32(new TextEncoder().encode(text)),
    ) >>> 0
  );
}

export function toJson(parts: ModelParts): ModelJson {
  const { header, trees } = parts;
  return {
    format: 'copse',
    version: VERSION,
    checksum: jsonChecksum(parts),
    header,
    trees: trees.map(treeToJson),
  };
}

export function fromJson(json: ModelJson): ModelParts {
  if (json?.format !== 'copse') throw notAModel();
  checkVersion(json.version);
  const parts = { header: json.header, trees: buildTrees(json.header, json.trees, sendTreeJson) };
  if (jsonChecksum(parts) !== json.checksum) throw damagedModel('it was changed');
  return parts;
}
