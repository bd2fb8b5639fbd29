import type { Compressors } from 'hyparquet';
import { compressors as standard } from 'hyparquet-compressors';
import lz4 from 'lz4js';
import { ensureSound } from '../sheet.js';

function decompressLz4Block(block: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  ensureSound(lz4.decompressBlock(block, bytes, 0, block.length, 0) === size);
  return bytes;
}

/** Parquet's codecs. The standard one for LZ4 fails on the empty block of a column that is all gaps. */
export const compressors: Compressors = { ...standard, LZ4_RAW: decompressLz4Block };

/** The library's own loop over a frame's blocks does not stop at the end of a damaged one. */
export function decompressLz4Frame(frame: Uint8Array, size: number): Uint8Array {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const [hasBlockChecksums, hasContentSize] = [frame[4] & 0x10, frame[4] & 0x08];
  const bytes = new Uint8Array(size);
  let end = 0;
  for (let at = hasContentSize ? 15 : 7; view.getInt32(at, true) !== 0; ) {
    const header = view.getInt32(at, true);
    const [isStored, length] = [header < 0, header & 0x7fffffff];
    ensureSound(at + 4 + length <= frame.length);
    if (isStored) bytes.set(frame.subarray(at + 4, at + 4 + length), end);
    end = isStored ? end + length : lz4.decompressBlock(frame, bytes, at + 4, length, end);
    at += 4 + length + (hasBlockChecksums ? 4 : 0);
  }
  ensureSound(end === size);
  return bytes;
}
