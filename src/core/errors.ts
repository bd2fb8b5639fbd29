import { type Details, type Phrase, type Statement, settingsIn, worded } from './message.js';

/** Stable codes for programs to act on; docs/errors.md explains each. */
export type ErrorCode =
  | 'BAD_OPTION'
  | 'BAD_DATA'
  | 'BAD_FILE'
  | 'AMBIGUOUS_DATA'
  | 'AMBIGUOUS_TASK'
  | 'MISSING_COLUMN'
  | 'UNSEEN_CATEGORY'
  | 'BAD_MODEL'
  | 'WRONG_TASK'
  | 'UNSUPPORTED'
  | 'LIMIT'
  | 'IO'
  | 'CANCELLED'
  | 'OUT_OF_MEMORY'
  | 'WORKER_FAILED';

export interface ErrorFacts extends Details {
  readonly cause?: unknown;
  readonly cures?: Statement['cures'];
}

export class CopseError extends Error implements Statement {
  override readonly name = 'CopseError';
  readonly code: ErrorCode;
  readonly details: Details;
  /** The message as data, for copse's own interfaces; not stable. */
  readonly says: Phrase;
  readonly cures: Statement['cures'];

  /** `details.option` is by default the first option that `says` names. */
  constructor(code: ErrorCode, says: Phrase, { cause, cures, ...details }: ErrorFacts = {}) {
    super(worded({ says, cures }), cause === undefined ? {} : { cause });
    const option = settingsIn(says)[0]?.option;
    this.code = code;
    this.details = option ? { option, ...details } : details;
    this.says = says;
    this.cures = cures;
  }
}

/** The same error, with words before its own that say where it arose. */
export function prefixed(start: Phrase, error: CopseError, facts?: ErrorFacts): CopseError {
  const { code, says, details, cures, cause } = error;
  return new CopseError(code, [start, says], { ...details, cures, cause, ...facts });
}
