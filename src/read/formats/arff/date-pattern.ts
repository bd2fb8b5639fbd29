/** The patterns of Java's SimpleDateFormat, in which ARFF declares its dates. */
import type { DateOrder } from '../../../table/column.js';
import { DAY } from '../../../table/format-date.js';
import type { Declaration } from '../../../table/infer/column-plan.js';
import { parseDate } from '../../../table/infer/parse-date.js';

/** Quoted text, a run of one pattern letter, or any other character. */
const PART = /'[^']*'|([a-zA-Z])\1*|[^a-zA-Z]/g;
const TEXT_FIELD = /^(M{3,}|[EazZX]+)$/;

const escaped = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

/** As in Java, a number's width counts only where another number follows straight on. */
function sourceOf(part: string, next = ''): string {
  if (!/^[a-z]/i.test(part)) return escaped(part.replace(/^'(.+)'$|^'(')$/, '$1$2'));
  if (TEXT_FIELD.test(part))
    return /^[zZX]/.test(part) ? '([A-Za-z]*(?:[-+][\\d:]{2,5})?)' : '([A-Za-z]{1,9})';
  return /^[a-z]/i.test(next) && !TEXT_FIELD.test(next) ? `(\\d{${part.length}})` : '(\\d{1,4})';
}

/** From the text of each pattern letter's field; NaN if they are no date. */
function instantOf(fields: Record<string, string | undefined>): number {
  const { y = '1970', M = '1', d = '1', D = '1', m = '0', s = '0', S = '0', a = '' } = fields;
  const hour = fields.H ?? fields.h ?? fields.K ?? String(Number(fields.k ?? 0) % 24);
  const zone = fields.Z ?? fields.X ?? fields.z ?? '';
  const time = `${hour}:${m.padStart(2, '0')}:${s.padStart(2, '0')}${a}${zone}`;
  return parseDate(`${d}/${M}/${y} ${time}`, 'dmy') + (Number(D) - 1) * DAY + Number(S);
}

/** A cell that does not fit the pattern is left as it is, to be read as a date in any file is. */
export function dateDeclaration(pattern = ''): Declaration {
  const parts = pattern.slice(0, 100).match(PART) ?? [];
  const letters = parts.filter((part) => /^[a-z]/i.test(part)).map((part) => part[0]);
  const expression = new RegExp(`^${parts.map((part, at) => sourceOf(part, parts[at + 1])).join('')}$`);
  const order = letters
    .filter((letter) => 'yMd'.includes(letter))
    .join('')
    .toLowerCase();
  const dateOrder: DateOrder =
    order === 'ydm' ? order : order[0] === 'd' ? 'dmy' : order[0] === 'm' ? 'mdy' : 'ymd';
  const convert = (cell: unknown): unknown => {
    const found = typeof cell === 'string' && letters.length > 0 && expression.exec(cell);
    const instant = found
      ? instantOf(Object.fromEntries(letters.map((letter, at) => [letter, found[at + 1]])))
      : NaN;
    return Number.isNaN(instant) ? cell : instant;
  };
  return { type: 'date', spelling: { dateOrder }, convert };
}
