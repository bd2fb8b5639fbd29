import { CopseError } from '../../../core/errors.js';
import { phrase, setting } from '../../../core/message.js';
import { quote } from '../../../core/words.js';
import type { ColumnPlan } from '../../../table/infer/column-plan.js';
import { checkLimit, LIMITS } from '../../../table/limits.js';
import type { Chunks } from '../../input/bytes.js';
import { type Lines, readLines } from '../../input/text.js';
import { cellBatches, lineError, type RowBatch, type Sheet } from '../../sheet.js';
import { dateDeclaration } from './date-pattern.js';

type Cell = string | number | null;

/** A quoted value, a brace, a comment, a bare value, or a quote that never closes. */
const TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|[{}]|%.*|[^\s,{}%'"][^\s,{}%]*|['"]/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function tokenize(text: string, line: number): string[] {
  const tokens: string[] = text.match(TOKEN) ?? [];
  if (tokens.at(-1)?.startsWith('%')) tokens.pop();
  if (tokens.includes("'") || tokens.includes('"'))
    throw lineError(line, 'opens a quote that is not closed', 'close it');
  return tokens;
}

function unquote(token: string): string {
  if (token[0] !== "'" && token[0] !== '"') return token;
  return token.slice(1, -1).replace(/\\(.)/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
}

const cellOf = (token: string): string | null => (token === '?' ? null : unquote(token));

function readAttribute([, rawName, kind = '', ...rest]: readonly string[], line: number): ColumnPlan {
  const plan = { name: unquote(rawName ?? ''), declared: 'file' } as const;
  if (/^(numeric|real|integer)/i.test(kind)) return { ...plan, type: 'numeric' };
  if (/^string$/i.test(kind)) return { ...plan, type: 'categorical' };
  if (/^date$/i.test(kind)) return { ...plan, ...dateDeclaration(unquote(rest[0] ?? '')) };
  if (kind !== '{' || rest.pop() !== '}') {
    throw lineError(line, 'must declare a name and then numeric, string, date or a list of values in braces');
  }
  const listed = rest.map(unquote);
  if (new Set(listed).size < listed.length) throw lineError(line, 'lists a value twice', 'remove one');
  return { ...plan, type: 'categorical', listed };
}

/** `{1 x, 3 y}`: what is left out is 0, the start of 1970, or an attribute's first value. */
function sparseRow(tokens: readonly string[], zeros: readonly Cell[], line: number): Cell[] {
  const cells = [...zeros];
  if (tokens.at(-1) !== '}' || tokens.length % 2 === 1)
    throw lineError(line, 'must hold pairs of an index and a value, in braces');
  for (let at = 1; at < tokens.length - 1; at += 2) {
    if (!/^\d+$/.test(tokens[at]) || +tokens[at] >= cells.length) {
      throw lineError(
        line,
        `has the index ${quote(tokens[at])}, but the attributes are numbered 0 to ${cells.length - 1}`,
      );
    }
    cells[+tokens[at]] = cellOf(tokens[at + 1]);
  }
  return cells;
}

function* dataBatches({ texts, firstLine }: Lines, attributes: readonly ColumnPlan[]): Generator<RowBatch> {
  const zeros = attributes.map(({ type, listed }) => listed?.[0] ?? (type === 'categorical' ? null : 0));
  // Sparse rows are short in the file but not here.
  const mostRows = Math.ceil(2 ** 20 / attributes.length);
  for (let start = 0; start < texts.length; start += mostRows) {
    const rows: Cell[][] = [];
    const lines: number[] = [];
    texts.slice(start, start + mostRows).forEach((text, index) => {
      const line = firstLine + start + index;
      const tokens = tokenize(text, line);
      if (tokens.length === 0) return;
      if (tokens.lastIndexOf('{') > 0) {
        throw new CopseError('UNSUPPORTED', `Line ${line} gives its row a weight.`, {
          line,
          cures: [phrase`put weights in an attribute, and name it with ${setting('weightColumn')}`],
        });
      }
      const cells = tokens[0] === '{' ? sparseRow(tokens, zeros, line) : tokens.map(cellOf);
      if (cells.length !== attributes.length) {
        throw lineError(
          line,
          `has ${cells.length} values for ${attributes.length} attributes`,
          'write a missing value as ?, and put quotes around a value with spaces',
        );
      }
      rows.push(cells);
      lines.push(line);
    });
    yield* cellBatches(rows.length, (column) => rows.map((cells) => cells[column]), { lines });
  }
}

export async function openArff(chunks: Chunks): Promise<Sheet> {
  const runs = readLines(chunks);
  const attributes: ColumnPlan[] = [];
  for (let run = await runs.next(); !run.done; run = await runs.next()) {
    const { texts, firstLine } = run.value;
    let tokens: string[] = [];
    for (const [index, text] of texts.entries()) {
      const line = firstLine + index;
      // KEEL's files are ARFF with these two lines more.
      if (/^\s*@(relation|inputs?\b|outputs?\b)/i.test(text)) continue;
      tokens = tokens.concat(tokenize(text, line));
      // A list of values may go on over several lines.
      if (tokens.length === 0 || (tokens[2] === '{' && tokens.at(-1) !== '}' && !/^\s*@data/i.test(text)))
        continue;
      const keyword = tokens[0].toLowerCase();
      if (keyword === '@data' && attributes.length > 0) {
        const first = { texts: texts.slice(index + 1), firstLine: line + 1 };
        async function* batches(): AsyncGenerator<RowBatch> {
          yield* dataBatches(first, attributes);
          for await (const lines of runs) yield* dataBatches(lines, attributes);
        }
        const names = attributes.map(({ name }) => name);
        return { names, kind: 'typed-file', declarations: attributes, notices: [], batches };
      }
      if (keyword !== '@attribute')
        throw lineError(line, `starts with ${quote(tokens[0])}, where ARFF has @attribute`);
      checkLimit(attributes.push(readAttribute(tokens, line)), LIMITS.columns, 'columns');
      tokens = [];
    }
  }
  throw new CopseError('BAD_FILE', 'The file has no @data line, which ARFF needs before its rows.');
}
