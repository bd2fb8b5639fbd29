import { type Model, type RunOptions, type Table, toReport, toText } from '../../index.js';

type Writer = (model: Model, table: Table, run: RunOptions) => BlobPart | Promise<BlobPart>;

/** By the ending of the file's name. */
export const WRITERS = {
  copse: (model) => model.toBytes(),
  'copse.json': (model) => JSON.stringify(model),
  html: toReport,
  'tree.txt': (model) => toText(model),
} satisfies Record<string, Writer>;

export type Ending = keyof typeof WRITERS;
