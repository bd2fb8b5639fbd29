import { CopseError } from '../core/errors.js';
import type { Message } from '../core/message.js';
import { checkLimit, LIMITS } from '../table/limits.js';
import { openCsv } from './formats/csv/csv.js';
import { type Chunks, chunksOf, gunzip, peek, readAll, startsWith } from './input/bytes.js';
import { binaryFormat, refusal, SNIFFED_BYTES, textFormat } from './input/sniff.js';
import { asUtf8 } from './input/text.js';
import type { ReadOptions } from './options.js';
import { parsing, type Sheet } from './sheet.js';

/** A file, a stream or bytes in memory. */
interface FileInput {
  readonly chunks: Chunks;
  /** For messages, and for its extension. */
  readonly name?: string;
  readonly byteCount?: number;
  readonly isInArchive?: boolean;
}

/** A Parquet file in a folder. */
export interface Part {
  /** From that folder down. */
  readonly path: readonly string[];
  read(): Promise<Uint8Array>;
}

export type Input = FileInput | { readonly name: string; readonly parts: readonly Part[] };

/** A workbook, or an archive with a table in it. */
async function openZip(
  bytes: Uint8Array,
  input: FileInput,
  options: ReadOptions,
  streaming: boolean,
): Promise<Sheet> {
  const { Archive, chooseEntry } = await import('./input/zip.js');
  const archive = await parsing(/\.xlsx$/i.test(input.name ?? '') ? 'xlsx' : 'zip', () => new Archive(bytes));
  const workbook = [...archive.sizes.keys()].find((path) => /^(xl\/)?workbook\d*\.xml$/.test(path));
  if (workbook) return (await import('./formats/xlsx/xlsx.js')).openXlsx(archive, workbook, options);
  if (archive.sizes.has('[Content_Types].xml') || archive.sizes.has('mimetype'))
    throw refusal('an office document, but no xlsx workbook', 'save the table as xlsx or CSV');
  if (input.isInArchive) throw refusal('an archive in an archive', 'unpack it');
  const notices: Message[] = [];
  const name = chooseEntry(archive, options.entry, notices);
  checkLimit(archive.sizes.get(name) ?? 0, LIMITS.binaryBytes, 'bytes of a file in a zip archive');
  const entry = await parsing('zip', () => archive.unpack(name));
  const sheet = await openFile(
    { name, chunks: chunksOf(entry), byteCount: entry.length, isInArchive: true },
    options,
    streaming,
  );
  sheet.notices.unshift(...notices);
  return sheet;
}

/** Picks the reader for a file. Each but CSV's is loaded only when it is needed. */
async function openFile(input: FileInput, options: ReadOptions, streaming: boolean): Promise<Sheet> {
  let [head, chunks] = await peek(input.chunks, 16);
  if (head.length === 0) throw new CopseError('BAD_FILE', 'The file is empty.');
  const isGzipped = startsWith(head, '\x1f\x8b');
  if (isGzipped) [head, chunks] = await peek(gunzip(chunks), 16);

  const whole = (name: string) => readAll(chunks, LIMITS.binaryBytes, name);
  // In an archive, the option is about the table.
  const format = startsWith(head, 'PK\x03\x04') ? 'zip' : (options.format ?? binaryFormat(head));
  if (format === 'zip' || format === 'xlsx') return openZip(await whole('zip'), input, options, streaming);
  if (format === 'parquet')
    return (await import('./formats/parquet/parquet.js')).openParquet(await whole('Parquet'));
  if (format === 'arrow' || format === 'feather')
    return (await import('./formats/arrow/arrow.js')).openArrow(await whole('Arrow'), options);

  const [start, text] = await peek(asUtf8(head, chunks, options.encoding), SNIFFED_BYTES);
  switch (format ?? textFormat(start, input.name)) {
    case 'arff':
      return (await import('./formats/arff/arff.js')).openArff(text);
    case 'libsvm':
      return (await import('./formats/libsvm.js')).openLibsvm(text, options);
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
  const sheet =
    'parts' in input
      ? await (await import('./formats/parquet/parts.js')).openParquetParts(input.parts)
      : await openFile(input, options, streaming);
  return options.numberRepeats ? { ...sheet, names: numbered(sheet.names) } : sheet;
}
