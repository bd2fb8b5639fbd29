/** The parts of a workbook that all its sheets share (ECMA-376, part 1, chapter 18). */
import { checkLimit, LIMITS } from '../../../table/limits.js';
import type { Archive } from '../../input/zip.js';
import { decodeEntities, isTrue, parseXml } from './xml.js';

export interface SheetEntry {
  readonly name: string;
  readonly isHidden: boolean;
  /** Absent for a chart. */
  readonly path?: string;
}

/** What a style's number format shows. A `duration` may pass 24 hours. */
type Shown = 'date' | 'time' | 'duration' | 'number';

export interface Workbook {
  readonly sheets: readonly SheetEntry[];
  readonly strings: readonly string[];
  readonly styles: readonly Shown[];
  readonly countsFrom1904: boolean;
  /** Its writer asks for every formula to be calculated on opening. */
  readonly isUncalculated: boolean;
  unpack(path: string): Uint8Array;
}

function shownByBuiltIn(id: number): Shown {
  if (id === 46) return 'duration';
  if ([18, 19, 20, 21, 32, 33, 45, 47].includes(id)) return 'time';
  // The later two ranges are East Asian.
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 'number';
}

function shownByCode(code: string): Shown {
  if (/\[(h+|m+|s+)\]/i.test(code)) return 'duration';
  const letters = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General|AM\/PM/gi, '');
  // An `m` is minutes beside hours or seconds, and otherwise the month.
  if (/[0#?]/.test(letters.replace(/s[.,]0+/i, 's'))) return 'number';
  if (/[yd]/i.test(letters)) return 'date';
  return /[hs]/i.test(letters) ? 'time' : /m/i.test(letters) ? 'date' : 'number';
}

async function readStyles(xml: Uint8Array): Promise<Shown[]> {
  const custom = new Map<number, Shown>();
  const styles: Shown[] = [];
  let list = '';
  await parseXml(xml, {
    open(name, attributes) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) list = name;
      const { numFmtId = 0, formatCode = '' } = attributes();
      const id = Number(numFmtId);
      if (name === 'numFmt' && list === 'numFmts') custom.set(id, shownByCode(decodeEntities(formatCode)));
      if (name === 'xf' && list === 'cellXfs') styles.push(custom.get(id) ?? shownByBuiltIn(id));
    },
  });
  return styles;
}

/** Gathers the runs of a string, without the phonetic hints that Japanese text has. */
export class RichText {
  #text = '';
  #beforeHint = '';

  open(name: string): void {
    if (name === 'rPh') this.#beforeHint = this.#text;
  }

  close(name: string, text: string): void {
    if (name === 't') this.#text += text;
    else if (name === 'rPh') this.#text = this.#beforeHint;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

async function readStrings(xml: Uint8Array): Promise<string[]> {
  const strings: string[] = [];
  const rich = new RichText();
  await parseXml(xml, {
    open: (name) => rich.open(name),
    close: (name, text) => (name === 'si' ? strings.push(rich.take()) : rich.close(name, text)),
  });
  return strings;
}

export async function readWorkbook(archive: Archive, workbookPath: string): Promise<Workbook> {
  const folder = workbookPath.slice(0, workbookPath.lastIndexOf('/') + 1);
  let unpacked = 0;
  const unpack = (path: string): Uint8Array => {
    unpacked += archive.sizes.get(path) ?? 0;
    const cures = ['save the sheet as CSV, which is streamed'];
    checkLimit(unpacked, LIMITS.documentBytes, 'decompressed bytes in a workbook', { cures });
    return archive.unpack(path);
  };
  const parts = new Map<string | undefined, { kind?: string; path: string }>();
  await parseXml(unpack(`${folder}_rels/${workbookPath.slice(folder.length)}.rels`), {
    open(_, attributes) {
      const { Id, Type = '', Target = '' } = attributes();
      const path = decodeEntities(Target).replace(/^(\.\.)?\/|^/, (root) => (root ? '' : folder));
      parts.set(Id, { kind: Type.split('/').pop(), path });
    },
  });
  const sheets: SheetEntry[] = [];
  let [countsFrom1904, isUncalculated] = [false, false];
  await parseXml(unpack(workbookPath), {
    open(tag, attributes) {
      const { name = '', state = 'visible', date1904, fullCalcOnLoad, ...rest } = attributes();
      if (tag === 'workbookPr') countsFrom1904 ||= isTrue(date1904);
      if (tag === 'calcPr') isUncalculated = isTrue(fullCalcOnLoad);
      if (tag !== 'sheet') return;
      const part = parts.get(Object.entries(rest).find(([key]) => key.endsWith(':id'))?.[1]);
      const path = part?.kind === 'worksheet' ? part.path : undefined;
      sheets.push({ name: decodeEntities(name), isHidden: state !== 'visible', path });
    },
  });
  const readPart = <Item>(kind: string, read: (xml: Uint8Array) => Promise<Item[]>) => {
    const path = [...parts.values()].find((part) => part.kind === kind)?.path ?? `${folder}${kind}.xml`;
    return archive.sizes.has(path) ? read(unpack(path)) : [];
  };
  const [strings, styles] = [
    await readPart('sharedStrings', readStrings),
    await readPart('styles', readStyles),
  ];
  return { sheets, strings, styles, countsFrom1904, isUncalculated, unpack };
}
