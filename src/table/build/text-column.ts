import type { Message } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { renumber, sortCategories } from '../categories.js';
import { foldCategory, GAP, parseNumber } from '../cells.js';
import { type CategoricalColumn, type DecimalMark, type Label, MISSING } from '../column.js';
import type { ColumnPlan, SourceFacts } from '../infer/column-plan.js';
import { columnNotice, type Fault } from '../infer/faults.js';
import { cellMatcher } from '../match/match-cell.js';
import type { CodedCells } from './coded-cells.js';

/** Past this a column holds identifiers or free text, where case may matter and folding is costly. */
const MOST_CATEGORIES_FOLDED = 100_000;

/** Gives all spellings of a category the commonest one. Returns a notice if there were any. */
function mergeSpellings(name: string, coded: CodedCells): Message | undefined {
  const { cells } = coded;
  if (
    new Set(cells.map((cell) => (typeof cell === 'string' ? foldCategory(cell) : cell))).size === cells.length
  )
    return undefined;
  const counts = coded.counts(coded.codes.length);
  const groups = new Map<string, Map<string, number>>();
  const groupOfCell = cells.map((cell, code) => {
    if (typeof cell !== 'string') return undefined;
    const key = foldCategory(cell);
    const group = groups.get(key) ?? new Map<string, number>();
    groups.set(key, group.set(cell, (group.get(cell) ?? 0) + counts[code]));
    return group;
  });
  let notice: Message | undefined;
  groupOfCell.forEach((group, code) => {
    if (!group || group.size === 1) return;
    const [[commonest], [other]] = [...group].sort(
      ([a, rowsA], [b, rowsB]) => rowsB - rowsA || (a < b ? -1 : 1),
    );
    cells[code] = commonest;
    notice ??= columnNotice(
      name,
      `spellings that differ only in case, Unicode form or a final period are one category, such as ${quote(other)} and ${quote(commonest)}`,
    );
  });
  return notice;
}

/** A file's labels are numbers if all are, and if no two of them, like 1.1 and 1.10, are the same number. */
function useNumbersIfAllAre(cells: (Label | null)[], decimal?: DecimalMark): void {
  const textOfNumber = new Map<number, Label>();
  const numberOf = (cell: Label): number =>
    typeof cell === 'number' ? cell : parseNumber(String(cell), decimal);
  for (const cell of cells) {
    if (cell === null) continue;
    const value = /^-?(0|[1-9]\d{0,14})([.,]\d+)?$/.test(String(cell)) ? numberOf(cell) : NaN;
    if (Number.isNaN(value) || (textOfNumber.get(value) ?? cell) !== cell) return;
    textOfNumber.set(value, cell);
  }
  cells.forEach((cell, code) => {
    if (cell !== null) cells[code] = numberOf(cell);
  });
}

/** The position of each distinct cell among the listed categories; undefined where it is not listed. */
function listedCodes({ cells }: CodedCells, listed: readonly string[]): (number | undefined)[] {
  const codeOfText = new Map(listed.map((text, code) => [text, code]));
  return cells.map((cell) =>
    cell === null ? MISSING : (codeOfText.get(String(cell)) ?? codeOfText.get(String(cell).trim())),
  );
}

export function unlistedFault(coded: CodedCells, { name, listed, feature }: ColumnPlan): Fault | undefined {
  const code = listed && !feature ? listedCodes(coded, listed).indexOf(undefined) : -1;
  if (code < 0) return undefined;
  const says = `${quote(coded.cells[code])} is not declared`;
  const cures = ['add it to the @attribute line', 'fix the cells'];
  return { code: 'BAD_DATA', column: name, row: coded.codes.indexOf(code), says, cures };
}

function listedColumn(coded: CodedCells, name: string, listed: readonly string[]): CategoricalColumn {
  const { codes } = coded;
  const newCodes = Int32Array.from(listedCodes(coded, listed) as number[]);
  renumber(codes, newCodes);
  const categories: Label[] = [...listed];
  useNumbersIfAllAre(categories, '.');
  return { name, type: 'categorical', codes, categories, listed: true };
}

/** Finishes a categorical column, reusing the arrays of `coded`. */
export function textColumn(
  coded: CodedCells,
  plan: ColumnPlan,
  source: SourceFacts,
  notices: Message[],
): CategoricalColumn {
  const { name, feature, listed } = plan;
  const { cells, codes } = coded;
  if (listed && !feature) return listedColumn(coded, name, listed);
  const match = feature && cellMatcher(feature);
  const gapWords: string[] = [];
  const hasText = cells.some((cell) => typeof cell === 'string');
  cells.forEach((cell, code) => {
    if (cell === null) return;
    if (match) {
      const matched = match(cell) as number;
      cells[code] = matched === MISSING ? null : (feature.categories?.[matched] ?? cell);
    } else if (source.kind === 'memory') return;
    else if (source.usualMissing !== false && typeof cell === 'string' && GAP.test(cell)) {
      gapWords.push(cell);
      cells[code] = null;
    } else if (hasText) cells[code] = String(cell);
  });
  // A stored "1.10" must not match a later "1.1".
  const keepsText = plan.isText && cells.some((cell) => cell !== null && cell !== String(+cell));
  if (!feature && source.kind !== 'memory' && !keepsText) useNumbersIfAllAre(cells, source.decimal);
  if (!feature && source.kind === 'text-file' && cells.length <= MOST_CATEGORIES_FOLDED) {
    const notice = mergeSpellings(name, coded);
    if (notice) notices.push(notice);
  }
  const categories = sortCategories(codes, cells);
  return { name, type: 'categorical', codes, categories, ...(gapWords.length > 0 && { gapWords }) };
}
