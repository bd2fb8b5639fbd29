/** CRC-32, as in zlib and PNG. A package for it would take a tenth of the size that `copse/predict` may have. */

const REMAINDERS = new Int32Array(256).map((_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ ((remainder & 1) * 0xedb88320);
  return remainder;
});

/** As a signed integer. `earlier` is the checksum of whatever came before `bytes`. */
export function crc32(bytes: Uint8Array, earlier = 0): number {
  let sum = ~earlier;
  for (let at = 0; at < bytes.length; at++) sum = (sum >>> 8) ^ REMAINDERS[(sum ^ bytes[at]) & 255];
  return ~sum;
}
