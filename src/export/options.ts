import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { checkModel } from '../model/check-model.js';
import type { Model } from '../model/model.js';
import { checkOptionNames } from '../options/option.js';
import { checkPredictOptions } from '../predict/check-options.js';

export interface ExportOptions {
  /** With two classes, answer `positive` from this probability up, whatever the model was trained with. */
  threshold?: number;
}

export const EXPORT_OPTION_NAMES = ['threshold'];

/** For the exports that predict. */
export function checkExport(model: Model, options: ExportOptions, names = EXPORT_OPTION_NAMES): void {
  checkModel(model);
  const { threshold } = { ...options };
  checkOptionNames(options, names);
  checkPredictOptions(model.forest, { threshold });
}

export function tooLarge(format: string, limit: string): CopseError {
  const cures = [
    phrase`train fewer ${setting('trees')}`,
    phrase`make them smaller with ${setting('maxDepth')} or ${setting('minRowsPerLeaf')}`,
  ];
  return new CopseError('LIMIT', `As ${format} this model would pass ${limit}.`, { cures });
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
