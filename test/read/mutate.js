/**
 * Reads seeded mutations of each file that it is given, and prints what was neither a table nor a CopseError.
 * It is a process of its own so that its time and memory can be capped.
 */
import { readFileSync, writeSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { CopseError, parseTable } from '../../dist/index.js';

const [seed, runs, ...paths] = process.argv.slice(2);
let state = Number(seed);
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

/** Random bytes, and the runs of them that make huge or negative lengths. */
const PATCHES = [
  [0xff, 0xff, 0xff, 0xff, 0x0f],
  [0xff, 0xff, 0xff, 0x7f],
  [0xfa, 0xff, 0xff, 0xff, 0x0f],
  [0, 0, 0, 0],
  [0x80],
];

function mutated(original) {
  const bytes = Uint8Array.from(original);
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const patch = below(3) ? [below(256)] : PATCHES[below(PATCHES.length)];
    bytes.set(patch, below(bytes.length - patch.length));
  }
  return below(20) ? bytes : bytes.subarray(0, below(bytes.length));
}

/** A checksum would catch damage to the archive, so this changes a number or a letter in its XML. */
function mutatedWorkbook(original) {
  const parts = unzipSync(original);
  const names = Object.keys(parts).filter((name) => /sheet|workbook|styles|Strings/.test(name));
  const name = names[below(names.length)];
  const pieces = Buffer.from(parts[name])
    .toString()
    .split(/(\d+|\b[A-Z]|[<>"])/);
  const replacements = ['999999999', '1048576', '-1', '1e308', 'XFD', 'ZZZZZZ', '', '<', '&#999999;'];
  for (let edits = 1 + below(3); edits > 0; edits--)
    pieces[below(pieces.length) | 1] = replacements[below(replacements.length)];
  return zipSync({ ...parts, [name]: Buffer.from(pieces.join('')) }, { level: 0 });
}

for (const path of paths) {
  const original = readFileSync(path);
  for (let run = 0; run < Number(runs); run++) {
    // If the process dies, its last line says where.
    writeSync(2, `${path} ${state}\n`);
    const result = await parseTable(
      path.endsWith('.xlsx') && run % 4 ? mutatedWorkbook(original) : mutated(original),
    ).catch((error) => error);
    const isWhole = result.contents?.every(
      (column) => (column.values ?? column.codes).length === result.rowCount,
    );
    if (!isWhole && !(result instanceof CopseError))
      console.log(path, run, result.stack ?? 'has a short column');
  }
}
