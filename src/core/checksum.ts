/**
 * CRC-32, as in zlib and PNG, four bytes at a step. A package for it would take a tenth of the size that
 * `copse/predict` may have.
 */

/** Entry 256 × n + b is the remainder of the byte b followed by n zero bytes. */
const TABLE = new Int32Array(1024).map((_, entry) => {
  let remainder = entry & 255;
  for (let bits = 8 + 8 * (entry >> 8); bits > 0; bits--)
    remainder = (remainder >>> 1) ^ (-(remainder & 1) & 0xedb88320);
  return remainder;
});

/** As a signed integer. `earlier` is the checksum of whatever came before `bytes`. */
export function crc32(bytes: Uint8Array, earlier = 0): number {
  let sum = ~earlier;
  let at = 0;
  while (at + 3 < bytes.length) {
    sum =
      TABLE[768 + ((sum ^ bytes[at++]) & 255)] ^
      TABLE[512 + (((sum >>> 8) ^ bytes[at++]) & 255)] ^
      TABLE[256 + (((sum >>> 16) ^ bytes[at++]) & 255)] ^
      TABLE[((sum >>> 24) ^ bytes[at++]) & 255];
  }
  while (at < bytes.length) sum = (sum >>> 8) ^ TABLE[(sum ^ bytes[at++]) & 255];
  return ~sum;
}
