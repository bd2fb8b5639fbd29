import { crc32 as zlibCrc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crc32 } from '../../src/core/checksum.js';

test("a model's checksum is zlib's CRC-32, also when it is taken in parts", () => {
  const agrees = (first, second) => {
    expect(crc32(second, crc32(first)) >>> 0).toBe(zlibCrc32(Buffer.concat([first, second])));
  };
  fc.assert(fc.property(fc.uint8Array({ size: 'medium' }), fc.uint8Array(), agrees), { seed: 1 });
});
