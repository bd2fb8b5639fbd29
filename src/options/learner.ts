import * as v from 'valibot';
import { CopseError } from '../core/errors.js';
import type { RunOptions } from '../parallel/plan.js';
import { checkAlgorithmFits, checkTaskFits } from './applicability.js';
import { FOREIGN_OPTIONS } from './foreign-names.js';
import { checkOptionNames, RUN_OPTION_NAMES } from './names.js';
import type { LearnerOptions } from './types.js';

/** A schema, and the words that finish "… must be". */
type Rule<Value> = readonly [schema: v.GenericSchema<unknown, Value>, expected: string];
type Rules<Options> = { readonly [Name in keyof Options]-?: Rule<Exclude<Options[Name], undefined>> };

const MAX_TREES = 1_000_000;
const MAX_BINS = 10_000;

const finite = v.pipe(v.number(), v.finite());
const atLeastZero = v.pipe(finite, v.minValue(0));
const whole = (min: number, max = Number.MAX_SAFE_INTEGER) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const fraction = (max: number) => v.strictObject({ fraction: v.pipe(finite, v.gtValue(0), v.maxValue(max)) });

/** Stands in for v.record, which drops the keys `__proto__` and `constructor`. The copy's keys are sorted. */
function dictionary<Value>(value: v.GenericSchema<unknown, Value>) {
  return v.pipe(
    v.custom<object>((input) => Object.prototype.toString.call(input) === '[object Object]'),
    v.transform((input) => Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1))),
    v.array(v.tuple([v.string(), value])),
    v.transform((entries): Record<string, Value> => Object.fromEntries(entries)),
  );
}

function oneOf<const Choices extends string[]>(...choices: Choices): Rule<Choices[number]> {
  const quoted = choices.map((choice) => `"${choice}"`);
  return [v.picklist(choices), `${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}`];
}

const FLAG: Rule<boolean> = [v.boolean(), 'true or false'];
const NAME: Rule<string> = [v.string(), "a column's name"];
const NAMES: Rule<string[]> = [v.array(v.string()), 'an array of column names'];
const AT_LEAST_ZERO: Rule<number> = [atLeastZero, 'a number, 0 or more'];
const COUNT: Rule<number> = [whole(1), 'a whole number, 1 or more'];
const FEATURE_AMOUNT: Rules<LearnerOptions>['featuresPerSplit'] = [
  v.union([whole(1), fraction(1), v.picklist(['sqrt', 'all'])]),
  'a count, a share such as { fraction: 0.3 }, "sqrt" or "all"',
];

/** In the order that a model stores them. */
const LEARNER_RULES: Rules<LearnerOptions> = {
  target: NAME,
  task: oneOf('classification', 'regression'),
  algorithm: oneOf('forest', 'extra-trees', 'id3', 'c45', 'cart'),
  base: oneOf('cart', 'id3', 'c45'),
  features: NAMES,
  ignore: NAMES,
  types: [
    dictionary(v.picklist(['numeric', 'categorical', 'date'])),
    '"numeric", "categorical" or "date" for each column that it names',
  ],
  positive: [v.union([v.string(), finite, v.boolean()]), "a class's label"],
  weightColumn: NAME,
  classWeights: [
    v.union([v.literal('balanced'), dictionary(atLeastZero)]),
    '"balanced", or a weight of 0 or more for each class that it names',
  ],
  trees: [whole(1, MAX_TREES), 'a whole number from 1 to 1,000,000'],
  sampleRows: [v.union([whole(1), fraction(Infinity)]), 'a count or a share such as { fraction: 0.3 }'],
  withReplacement: FLAG,
  featuresPerSplit: FEATURE_AMOUNT,
  featuresPerTree: FEATURE_AMOUNT,
  voting: oneOf('soft', 'hard'),
  maxDepth: [whole(0), 'a whole number, 0 or more'],
  minRowsPerLeaf: COUNT,
  minRowsPerSplit: COUNT,
  minGain: AT_LEAST_ZERO,
  criterion: oneOf('gini', 'entropy', 'gain', 'gain-ratio'),
  equalWidthBins: [whole(2, MAX_BINS), 'a whole number from 2 to 10,000'],
  prune: FLAG,
  pruneConfidence: [v.pipe(finite, v.gtValue(0), v.maxValue(0.5)), 'above 0 and at most 0.5'],
  costComplexity: AT_LEAST_ZERO,
  shrinkage: AT_LEAST_ZERO,
  quantiles: FLAG,
  outOfBag: FLAG,
  seed: [whole(Number.MIN_SAFE_INTEGER), 'a whole number'],
};

const RUN_RULES: Rules<RunOptions> = {
  threads: COUNT,
  onProgress: [v.function(), 'a function'],
  signal: [v.custom<AbortSignal>((input) => typeof Object(input).aborted === 'boolean'), 'an AbortSignal'],
};

export const LEARNER_OPTION_NAMES = Object.keys(LEARNER_RULES) as (keyof LearnerOptions)[];

/** A checked deep copy, with no defaults filled in. Checks that need the data are in problem.ts. */
export function checkOptions(input: unknown): { options: LearnerOptions; run: RunOptions } {
  checkOptionNames(input, [...LEARNER_OPTION_NAMES, ...RUN_OPTION_NAMES], FOREIGN_OPTIONS);
  if (input.target === undefined) {
    throw new CopseError('BAD_OPTION', 'Name the column to predict with `target`.');
  }
  const options = applyRules(LEARNER_RULES, input);
  checkAlgorithmFits(options);
  if (options.task) checkTaskFits(options, options.task);
  return { options, run: checkRunOptions(input) };
}

/** Checks `threads`, `onProgress` and `signal`, and passes over any other key. */
export function checkRunOptions(input: object): RunOptions {
  return applyRules(RUN_RULES, input as Record<string, unknown>);
}

function applyRules<Options>(rules: Rules<Options>, input: Record<string, unknown>): Options {
  const checked: Record<string, unknown> = {};
  for (const [name, [schema, expected]] of Object.entries<Rule<unknown>>(rules)) {
    if (input[name] === undefined) continue;
    const result = v.safeParse(schema, input[name]);
    if (!result.success) {
      throw new CopseError('BAD_OPTION', `\`${name}\` must be ${expected}, not ${shown(input[name])}.`);
    }
    checked[name] = result.output;
  }
  return checked as Options;
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const brief = (item: unknown) => (typeof item === 'object' && item !== null ? '…' : shown(item));
  const entries = Object.entries(value).slice(0, 5);
  return Array.isArray(value)
    ? `[${entries.map(([, item]) => brief(item)).join(', ')}]`
    : `{ ${entries.map(([key, item]) => `${key}: ${brief(item)}`).join(', ')} }`;
}
