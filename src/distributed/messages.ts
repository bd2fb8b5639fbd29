/**
 * What passes through Redis. A BullMQ job is only a ticket; its task, the context that tasks share and the
 * reply are parcels. All of it is data, and is checked on arrival. Objects are loose where the engine owns them.
 */
import * as v from 'valibot';
import { CopseError } from '../core/errors.js';
import type { Phrase } from '../core/message.js';
import { type CalendarPart, PART_READERS } from '../features/parts.js';
import { DATE_PARTS } from '../options/learner-options.js';

export function malformed(reason: string): CopseError {
  return new CopseError('WORKER_FAILED', `A message in Redis is not valid: ${reason}.`);
}

/** Returns the value itself, since valibot's copy would drop keys such as `constructor`. It quotes no content. */
export function verified<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  const { issues } = v.safeParse(schema, value, { abortEarly: true });
  if (!issues) return value;
  throw malformed(`${v.getDotPath(issues[0]) ?? 'its content'} is not as expected`);
}

export const taskName = (id: number): string => `task-${id}`;
export const replyName = (id: number): string => `reply-${id}`;
export const contextName = (id: number): string => `context-${id}`;

export const WHOLE = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const BYTES = v.instance(Uint8Array);
const INTEGERS = v.instance(Int32Array);
const DOUBLES = v.instance(Float64Array);
const FLOATS = v.union([DOUBLES, v.instance(Float32Array)]);
const TEXTS = v.array(v.string());

export const TICKET = v.object({ run: v.pipe(v.string(), v.uuid()), task: WHOLE });
export const TASK = v.object({
  kind: v.picklist(['grow', 'small-fit', 'large-fit', 'survey-shard', 'grow-shard']),
  context: WHOLE,
  input: v.unknown(),
});
const PHRASE: v.GenericSchema<Phrase> = v.union([
  v.string(),
  v.number(),
  v.array(v.lazy(() => PHRASE)),
  v.object({ option: v.string() }),
]);
const STATEMENT = v.object({
  says: PHRASE,
  cures: v.optional(v.array(PHRASE)),
  details: v.optional(v.record(v.string(), v.union([v.string(), v.number()]))),
});
export const REPLY = v.union([
  v.object({ code: v.string(), ...STATEMENT.entries }),
  v.object({ output: v.unknown() }),
]);

export type Ticket = v.InferOutput<typeof TICKET>;
export type TaskKind = v.InferOutput<typeof TASK>['kind'];

const TABLE = v.pipe(
  v.object({
    rowCount: WHOLE,
    buckets: BYTES,
    features: v.array(
      v.object({
        levelCount: WHOLE,
        values: FLOATS,
        ranks: v.nullable(INTEGERS),
        bucketStarts: v.nullable(INTEGERS),
      }),
    ),
  }),
  v.check(
    ({ rowCount, buckets, features }) =>
      buckets.length >= rowCount * features.length &&
      features.every(({ ranks }) => !ranks || ranks.length >= rowCount),
  ),
);

const COPIES = v.nullable(
  v.pipe(
    v.object({ originals: INTEGERS, originalCount: WHOLE }),
    v.check(({ originals, originalCount }) => originalCount <= originals.length),
  ),
);

export const GROW_CONTEXT = v.object({
  set: v.pipe(
    v.object({
      table: TABLE,
      rows: INTEGERS,
      labels: INTEGERS,
      targets: DOUBLES,
      weights: v.nullable(DOUBLES),
      copies: COPIES,
      classCount: WHOLE,
    }),
    v.check(
      ({ table, rows, labels, targets }) =>
        rows.length <= table.rowCount && labels.length + targets.length === table.rowCount,
    ),
  ),
  recipe: v.object({
    kind: v.picklist(['cart', 'id3', 'c45']),
    sampleRows: WHOLE,
    featuresPerSplit: WHOLE,
    seed: v.number(),
  }),
  notesBags: v.boolean(),
});
export const RANGE = v.object({ start: WHOLE, end: WHOLE });
export const PACKED_TREES = v.array(v.object({ bytes: BYTES, bag: INTEGERS }));

const FEATURE = v.object({
  name: v.string(),
  type: v.picklist(['numeric', 'categorical', 'date']),
  categories: v.optional(v.array(v.union([v.string(), v.number(), v.boolean()]))),
});

const SOURCES = v.optional(
  v.array(
    v.object({ column: WHOLE, part: v.optional(v.picklist(Object.keys(PART_READERS) as CalendarPart[])) }),
  ),
);

export const STUDY = v.object({
  problem: v.object({
    target: FEATURE,
    features: v.array(FEATURE),
    rowWeights: v.nullable(DOUBLES),
    copies: COPIES,
  }),
  table: TABLE,
  folds: v.object({ count: WHOLE, foldOfRow: INTEGERS, isOrdered: v.boolean() }),
});
/** The options of a fit or a shard go through `checkOptions`. */
export const FIT = v.object({ options: v.unknown(), fold: WHOLE });
export const FOLD_ANSWERS = v.object({ rows: INTEGERS, answers: DOUBLES, decisions: DOUBLES });

export const SHARD_TASK = v.object({ path: v.string(), options: v.unknown() });
export const SHARD_CONTEXT = v.object({
  read: v.object({}),
  schema: v.optional(v.object({ target: FEATURE, features: v.array(FEATURE), sources: SOURCES })),
});
export const SURVEY = v.object({
  rowCount: WHOLE,
  untargeted: WHOLE,
  target: FEATURE,
  profile: DOUBLES,
  features: v.array(FEATURE),
  dateParts: v.array(v.array(v.picklist(DATE_PARTS))),
  empty: TEXTS,
  leftOut: v.array(v.object({ name: v.string(), reason: v.string() })),
  notices: v.array(v.union([v.string(), STATEMENT])),
});
const SPAN = v.optional(v.tuple([v.number(), v.number()]));
export const GROWN_SHARD = v.object({
  trees: v.array(BYTES),
  inputs: v.array(v.object({ missing: v.optional(v.number()), range: SPAN, middle: SPAN })),
  options: v.object({}),
  evidence: v.object({ classTotals: DOUBLES, tally: DOUBLES }),
  meanWeight: v.pipe(v.number(), v.finite(), v.gtValue(0)),
  rowCount: WHOLE,
});
