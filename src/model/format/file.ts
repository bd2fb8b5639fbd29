/** The model file and its JSON form; docs/model-format.md is the specification. */
import { ByteReader, ByteWriter } from '../../core/bytes.js';
import { crc32 } from '../../core/checksum.js';
import { CopseError } from '../../core/errors.js';
import type { ModelHeader } from '../header.js';
import { verify } from './build-trees.js';
import { type NodeJson, writeTree } from './tree-bytes.js';

const MAGIC = [0x89, 0x43, 0x50, 0x53];
const VERSION = 2;
const HEADER_SECTION = 1;
const TREE_SECTION = 2;
const CHECKSUM_BYTES = 4;
/** The CRC-32 of any bytes that end in the little-endian CRC-32 of the rest. */
const CRC_RESIDUE = 0x2144df1c;

/** A model's header, and the bytes of each tree. Only the checksum has been verified. */
export type Saved = readonly [header: ModelHeader, sections: readonly Uint8Array[]];

export interface ModelJson {
  readonly format: 'copse';
  readonly version: number;
  readonly checksum: number;
  readonly header: ModelHeader;
  readonly trees: readonly (readonly NodeJson[])[];
}

function checkVersion(version: number): void {
  if (!(version >= 1 && version <= VERSION)) {
    throw new CopseError('BAD_MODEL', `The model has format ${version}. Upgrade copse.`);
  }
}

export const isModelFile = (bytes: Uint8Array): boolean => MAGIC.every((byte, i) => bytes[i] === byte);

export function toFile(header: ModelHeader, sections: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  const writeSection = (kind: number, bytes: Uint8Array): void => {
    writer.count(kind);
    writer.count(bytes.length);
    writer.append(bytes);
  };
  writer.append(MAGIC);
  writer.count(VERSION);
  writeSection(HEADER_SECTION, new TextEncoder().encode(JSON.stringify(header)));
  for (const section of sections) writeSection(TREE_SECTION, section);
  writer.append(new Uint8Array(new Int32Array([crc32(writer.written())]).buffer));
  return writer.written().slice();
}

export function fromFile(file: Uint8Array): Saved {
  verify(crc32(file) === CRC_RESIDUE);
  const reader = new ByteReader(file);
  reader.at = MAGIC.length;
  checkVersion(reader.count());
  let headerBytes: Uint8Array | undefined;
  const sections = [];
  while (reader.at < file.length - CHECKSUM_BYTES) {
    const kind = reader.count();
    const length = reader.count();
    const bytes = file.subarray(reader.at, reader.at + length);
    reader.at += length;
    if (kind === HEADER_SECTION) headerBytes = bytes;
    if (kind === TREE_SECTION) sections.push(bytes);
  }
  return [JSON.parse(new TextDecoder().decode(headerBytes)), sections];
}

/** The checksum is the same in every version, so it sees no short forms. */
const longSectionsOf = (trees: ModelJson['trees']): Uint8Array[] =>
  trees.map((nodes) => writeTree(nodes, false));

/** Keys are sorted, since databases that store JSON reorder them. */
function jsonChecksum(header: ModelHeader, longSections: readonly Uint8Array[]): number {
  const text = JSON.stringify(header, (_, value) =>
    typeof value === 'object' && value && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return [new TextEncoder().encode(text), ...longSections].reduce((sum, bytes) => crc32(bytes, sum), 0) >>> 0;
}

export const toJson = (header: ModelHeader, trees: ModelJson['trees']): ModelJson => ({
  format: 'copse',
  version: VERSION,
  checksum: jsonChecksum(header, longSectionsOf(trees)),
  header,
  trees,
});

export function fromJson(json: ModelJson): Saved {
  if (json?.format !== 'copse') {
    throw new CopseError('BAD_MODEL', 'This is not a copse model.');
  }
  checkVersion(json.version);
  const sections = longSectionsOf(json.trees);
  verify(jsonChecksum(json.header, sections) === json.checksum);
  return [json.header, sections];
}
