import { CopseError } from '../core/errors.js';
import { checkModel, type Model } from '../model/model.js';
import { checkOptionNames } from '../options/names.js';
import { checkPredictOptions } from '../predict/decide.js';

export interface ExportOptions {
  /** With two classes, answer `positive` from this probability up. */
  threshold?: number;
}

/** For the exports that predict. `others` names the options that the format takes besides `threshold`. */
export function checkExport(model: Model, options: ExportOptions, others: readonly string[] = []): void {
  checkModel(model);
  const { threshold } = { ...options };
  checkOptionNames(options, [...others, 'threshold']);
  checkPredictOptions(model.forest, { threshold });
}

export function tooLarge(format: string, limit: string): CopseError {
  const cure = 'Train fewer or smaller trees, with `trees`, `maxDepth` or `minRowsPerLeaf`.';
  return new CopseError('LIMIT', `As ${format} this model would pass ${limit}. ${cure}`);
}

/** V8's longest string is a little longer than this. */
const LONGEST_TEXT = 500e6;

/** Returns a function to pass each large piece of a text through, which refuses once they are too long. */
export function lengthGuard(format: string): (piece: string) => string {
  let length = 0;
  return (piece) => {
    length += piece.length;
    if (length > LONGEST_TEXT) throw tooLarge(format, 'the 500 MB that a string can hold');
    return piece;
  };
}
