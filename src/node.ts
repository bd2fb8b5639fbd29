export { CopseError, type ErrorCode } from './core/errors.js';
