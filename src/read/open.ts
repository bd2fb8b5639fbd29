import { CopseError } from '../core/errors.js';
import { LIMITS } from '../table/limits.js';
import { openCsv } from './formats/csv/csv.js';
import { type Chunks, gunzip, peek, readAll, startsWith } from './input/bytes.js';
import { asUtf8 } from './input/text.js';
import type { Format, ReadOptions } from './options.js';
import type { Sheet } from './sheet.js';

/** A file, a stream or bytes in memory. */
export interface Input {
  readonly chunks: Chunks;
  /** For messages, and for its extension. */
  readonly name?: string;
  readonly byteCount?: number;
}

const SNIFFED_BYTES = 2 ** 16;

const FORMAT_OF_MAGIC: readonly [magic: string, format: Format][] = [
  ['PAR1\x15', 'parquet'],
  ['ARROW1\0', 'arrow'],
  ['\xff\xff\xff\xff', 'arrow'],
  ['PK\x03\x04', 'xlsx'],
];

const REFUSED_MAGIC: readonly [magic: string, advice: string][] = [
  [
    '\xd0\xcf\x11\xe0',
    'an old or password-protected Excel workbook. Save it as xlsx, with no password, or as CSV',
  ],
  ['FEA1', 'a Feather version 1 file. Write it again as version 2'],
  ['%PDF-', 'a PDF file. Export the table as CSV'],
  ['SQLite format 3', 'an SQLite database. Export the table as CSV'],
  ['\xfd7zXZ', 'compressed with xz. Unpack it, or compress it with gzip'],
  ['\x28\xb5\x2f\xfd', 'compressed with Zstandard. Unpack it, or compress it with gzip'],
  ['BZh91AY', 'compressed with bzip2. Unpack it, or compress it with gzip'],
];

/** Text formats are told by their content too, since standard input has no name. */
function textFormat(head: Uint8Array, extension: string | undefined): Format {
  if (extension === 'arff') return extension;

  const text = new TextDecoder().decode(head.subarray(0, SNIFFED_BYTES)).trimStart();
  if (extension === 'jsonl' || extension === 'ndjson') return text.startsWith('[') ? 'json' : 'jsonl';
  if (/^\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) return 'jsonl';
  if (extension === 'json' || /^(\{\s*["}]|\[\s*[[{\]])/.test(text)) return 'json';
  if (/^<(!doctype html|html|\?xml)/i.test(text)) {
    throw new CopseError(
      'BAD_FILE',
      'This is a web page or XML, not a table. Download the raw file, or export it as CSV.',
    );
  }
  return /^@relation\b/i.test(/^[ \t]*([^%\s].*)/m.exec(text)?.[1] ?? '') ? 'arff' : 'csv';
}

/** Picks the reader for an input. Each but CSV's is loaded only when it is needed. */
async function openFormat(input: Input, options: ReadOptions, streaming: boolean): Promise<Sheet> {
  let [head, chunks] = await peek(input.chunks, 16);
  const isGzipped = startsWith(head, '\x1f\x8b');
  if (isGzipped) [head, chunks] = await peek(gunzip(chunks), 16);
  const refused = REFUSED_MAGIC.find(([magic]) => startsWith(head, magic));
  if (refused && !options.format) throw new CopseError('UNSUPPORTED', `This is ${refused[1]}.`);

  const format = options.format ?? FORMAT_OF_MAGIC.find(([magic]) => startsWith(head, magic))?.[1];
  const whole = (name: string) => readAll(chunks, LIMITS.binaryBytes, name);
  if (format === 'parquet')
    return (await import('./formats/parquet/parquet.js')).openParquet(await whole('Parquet'));
  if (format === 'arrow' || format === 'feather')
    return (await import('./formats/arrow/arrow.js')).openArrow(await whole('Arrow'));
  if (format === 'xlsx')
    return (await import('./formats/xlsx/xlsx.js')).openXlsx(await whole('xlsx'), options);

  const [start, text] = await peek(asUtf8(head, chunks, options.encoding), SNIFFED_BYTES);
  const extension = /\.(\w+)(\.gz)?$/i.exec(input.name ?? '')?.[1].toLowerCase();
  switch (format ?? textFormat(start, extension)) {
    case 'arff':
      return (await import('./formats/arff.js')).openArff(text);
    case 'json':
      return (await import('./formats/json.js')).openJson(text, options);
    case 'jsonl':
      return (await import('./formats/json.js')).openJsonLines(text, options, streaming);
    default:
      return openCsv(text, options, isGzipped ? 0 : input.byteCount);
  }
}

/** `a, b, a` as `a, b, a (2)`. */
function numbered(names: readonly string[]): string[] {
  const taken = new Set(names);
  const lastNumbers = new Map<string, number>();
  return names.map((name) => {
    let number = (lastNumbers.get(name) ?? 0) + 1;
    while (number > 1 && taken.has(`${name} (${number})`)) number++;
    lastNumbers.set(name, number);
    return number > 1 ? `${name} (${number})` : name;
  });
}

export async function openSheet(input: Input, options: ReadOptions, streaming: boolean): Promise<Sheet> {
  const sheet = await openFormat(input, options, streaming);
  return options.numberRepeats ? { ...sheet, names: numbered(sheet.names) } : sheet;
}
