/** SQL can only list spellings, so it lists likely ones and lets the library say which are missing values. */
import { GAP } from '../../../table/cells.js';
import { type Feature, MISSING } from '../../../table/column.js';
import { cellMatcher, namedMissing } from '../../../table/match/match-cell.js';

/** The words that `GAP` matches. */
const USUAL = GAP.source
  .slice('^('.length, -')$'.length)
  .split('|')
  .flatMap((pattern) =>
    ['$1', ''].map((optional) => pattern.replace(/^(#)\?/, optional).replace(/\\(.)/g, '$1')),
  );
const AMONG_NUMBERS = 'none n.a. - -- . #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL!'.split(' ');

export function isMissing(feature: Feature, cell: string | number): boolean {
  const value = cellMatcher(feature)(cell);
  return feature.categories ? value === MISSING : Number.isNaN(value);
}

export function missingWords(feature: Feature): string[] {
  const likely = [...USUAL, ...(feature.categories ? [] : AMONG_NUMBERS), ...namedMissing(feature.spelling)];
  return likely.filter((word) => isMissing(feature, word));
}
