import { CopseError } from '../core/errors.js';
import type { Model } from '../model/model.js';

export function jsonText(model: Model): string {
  try {
    return `${JSON.stringify(model)}\n`;
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    const cures = ['keep it as a .copse file'];
    throw new CopseError('LIMIT', 'This model is too large for JSON.', { cause, cures });
  }
}
