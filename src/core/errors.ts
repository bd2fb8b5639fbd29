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

export class CopseError extends Error {
  override readonly name = 'CopseError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
