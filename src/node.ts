export { CopseError, type ErrorCode } from './core/errors.js';
export { readModel, writeModel } from './files/model-files.js';
export { type ChunkOptions, readTable, readTableChunks, type TableChunk } from './files/read-table.js';
