import { unzipSync } from 'fflate';
import { crc32 } from '../../core/checksum.js';
import { CopseError } from '../../core/errors.js';
import { type Message, phrase, setting } from '../../core/message.js';
import { listNames, quote } from '../../core/words.js';
import { findColumn } from '../../table/cells.js';
import { ensureSound } from '../sheet.js';
import { checkCompression } from './bytes.js';

/** `PK\1\2`, which starts a file's record in the archive's directory. Its checksum is 16 bytes further on. */
const RECORD_START = 0x02014b50;

/** Call its members inside `parsing`. */
export class Archive {
  /** The unpacked size of each file. */
  readonly sizes = new Map<string, number>();
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    let count = 0;
    unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        ensureSound(++count < bytes.length);
        if (!name.endsWith('/')) this.sizes.set(name, originalSize);
        return false;
      },
    });
  }

  unpack(path: string): Uint8Array {
    checkCompression(this.#bytes.length, this.sizes.get(path) ?? 0);
    let isFound = false;
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      const isWanted = !isFound && name === path && originalSize === this.sizes.get(path);
      isFound ||= isWanted;
      return isWanted;
    };
    const [unpacked] = Object.values(unzipSync(this.#bytes, { filter }));
    ensureSound(!!unpacked && this.#listsChecksum(crc32(unpacked)));
    return unpacked;
  }

  /** fflate neither checks a file's checksum nor tells it. */
  #listsChecksum(sum: number): boolean {
    const view = new DataView(this.#bytes.buffer, this.#bytes.byteOffset, this.#bytes.length);
    for (let at = view.byteLength - 20; at >= 0; at--) {
      if (view.getInt32(at, true) === RECORD_START && view.getInt32(at + 16, true) === sum) return true;
    }
    return false;
  }
}

const CLUTTER = /(^|\/)(\.|__MACOSX\/)/;
const TABLE = /\.(csv|tsv|tab|data?|test|arff|jsonl|ndjson|parquet|arrow|feather|xlsx)(\.gz)?$/i;
const DOCUMENT = /(^|\/)(read_?me|licen[cs]e|index$)[^/]*$|\.(md|names|info|pdf|docx?|html?|png|jpe?g)$/i;

/** The file that `wanted` names or else, among the likeliest kind of file that the archive has, the only one. */
export function chooseEntry(archive: Archive, wanted: string | undefined, notices: Message[]): string {
  const paths = [...archive.sizes.keys()].filter((path) => !CLUTTER.test(path));
  if (wanted !== undefined) {
    const named = paths.filter((path) => path.endsWith(`/${wanted}`));
    const path = paths[findColumn(paths, wanted)] ?? (named.length === 1 ? named[0] : undefined);
    if (path !== undefined) return path;
    const says = `The archive has no file ${quote(wanted)}. Its files are ${listNames(paths)}.`;
    throw new CopseError('BAD_OPTION', says, { option: 'entry' });
  }
  const others = paths.filter((path) => !DOCUMENT.test(path));
  const tables = others.some((path) => TABLE.test(path)) ? others.filter((path) => TABLE.test(path)) : others;
  if (tables.length === 0) throw new CopseError('BAD_FILE', 'This zip archive holds no table.');
  if (tables.length > 1) {
    throw new CopseError('AMBIGUOUS_DATA', `The archive holds ${listNames(tables)}.`, {
      option: 'entry',
      cures: [phrase`choose one, as with ${setting('entry', tables[0])}`],
    });
  }
  if (others.length > 1)
    notices.push({
      says: `Read ${quote(tables[0])}.`,
      cures: [phrase`choose among ${listNames(others)} with ${setting('entry')}`],
    });
  return tables[0];
}
