/** Tells a file's format from its first bytes, since standard input has no name. */
import { CopseError } from '../../core/errors.js';
import type { Format } from '../options.js';
import { startsWith } from './bytes.js';

export const SNIFFED_BYTES = 2 ** 16;

const FORMAT_OF_MAGIC: readonly [magic: string, format: Format | 'zip'][] = [
  ['PAR1\x15', 'parquet'],
  ['ARROW1\0', 'arrow'],
  ['\xff\xff\xff\xff', 'arrow'],
  ['PK\x05\x06', 'zip'],
];

const EXPORT = 'export the table as CSV';
const UNPACK = 'unpack it, or compress it with gzip';
const MODEL = [
  'a copse model, not a table',
  'give the data here, and the model where one is asked for',
] as const;
const PICTURE = ['a picture, not a table', 'give a file of rows and columns, such as CSV'] as const;

const REFUSED_MAGIC: readonly [magic: string, what: string, cure: string][] = [
  ['\x89CPS', ...MODEL],
  ['\x89PNG', ...PICTURE],
  ['\xff\xd8\xff', ...PICTURE],
  ['GIF87a', ...PICTURE],
  ['GIF89a', ...PICTURE],
  ['%PDF-', 'a PDF file, not a table', EXPORT],
  [
    '\xd0\xcf\x11\xe0',
    'an old or password-protected Excel workbook',
    'save it as xlsx, with no password, or as CSV',
  ],
  ['FEA1', 'a Feather version 1 file', 'write it again as version 2'],
  ['SQLite format 3', 'an SQLite database', EXPORT],
  ['\xfd7zXZ', 'compressed with xz', UNPACK],
  ['\x28\xb5\x2f\xfd', 'compressed with Zstandard', UNPACK],
  ['\x1f\x9d', 'compressed with compress', UNPACK],
  ...[...'123456789'].map((level): [string, string, string] => [
    `BZh${level}1AY`,
    'compressed with bzip2',
    UNPACK,
  ]),
];

export const refusal = (what: string, cure: string): CopseError =>
  new CopseError('UNSUPPORTED', `This is ${what}.`, { cures: [cure] });

/** Undefined for text. */
export function binaryFormat(head: Uint8Array): Format | 'zip' | undefined {
  const refused = REFUSED_MAGIC.find(([magic]) => startsWith(head, magic));
  if (refused) throw refusal(refused[1], refused[2]);
  return FORMAT_OF_MAGIC.find(([magic]) => startsWith(head, magic))?.[1];
}

/** Control characters that no text has, or more zeros in a row than UTF-16 has. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
const BINARY = /([\x02-\x08\x0e-\x19][^\x02-\x08\x0e-\x19]{0,100}){4}|\0{4}/;

/** `start` is UTF-8. */
export function textFormat(start: Uint8Array, name = ''): Format {
  const extension = /\.(\w+)(\.gz)?$/i.exec(name)?.[1].toLowerCase();
  if (extension === 'arff' || extension === 'libsvm') return extension;
  const text = new TextDecoder().decode(start.subarray(0, SNIFFED_BYTES)).trimStart();
  if (BINARY.test(text.slice(0, 1024)))
    throw refusal('binary data, not a table in a format that copse reads', EXPORT);
  if (/^\{\s*"format":\s*"copse"/.test(text)) throw refusal(...MODEL);
  if (extension === 'jsonl' || extension === 'ndjson') return text.startsWith('[') ? 'json' : 'jsonl';
  if (/^\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) return 'jsonl';
  if (extension === 'json' || /^(\{\s*["}]|\[\s*[[{\]])/.test(text)) return 'json';
  if (/^<(!doctype html|html|\?xml|svg)/i.test(text))
    throw new CopseError('BAD_FILE', 'This is a web page or XML, not a table.', {
      cures: ['download the raw file', EXPORT],
    });
  if (text.startsWith('version https://git-lfs.'))
    throw new CopseError('BAD_FILE', 'This is a Git LFS pointer, not a table.', {
      cures: ['fetch the file with git lfs pull'],
    });
  if (/^@relation\b/i.test(/^[ \t]*([^%\s].*)/m.exec(text)?.[1] ?? '')) return 'arff';
  return isLibsvm(text) ? 'libsvm' : 'csv';
}

/** The first lines are a number and then `index:value` pairs, and not all times of day. */
function isLibsvm(text: string): boolean {
  const lines = text.split(/[\r\n]+/, 30).filter((line) => /^\s*[^\s#]/.test(line));
  const rows = lines.slice(0, 8).map((line) => line.split('#')[0].trim().split(/\s+/, 4).slice(0, 3));
  const pairs = rows.flatMap((row) => row.slice(1));
  return (
    rows.every(([label]) => /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(label)) &&
    pairs.every((pair) => /^(\d+|qid):[-+]?[\d.]+(e[-+]?\d+)?$/i.test(pair)) &&
    pairs.some((pair) => !/^\d\d?:[0-5]\d$/.test(pair))
  );
}
