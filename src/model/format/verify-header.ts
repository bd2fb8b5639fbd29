/** All that the library takes for granted in a header. `copse/predict` only tries a prediction instead. */
import * as v from 'valibot';
import { PART_READERS } from '../../features/parts.js';
import { LEARNER_OPTIONS } from '../../options/learner-options.js';
import type { ModelHeader } from '../header.js';
import { verify } from './build-trees.js';

/** Keys that it does not name may hold anything, since later releases add them and nothing here reads them. */
function headerSchema() {
  const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
  const count = v.pipe(amount, v.safeInteger());
  // JSON writes NaN and the infinities as null.
  const figure = v.nullable(v.number());
  const texts = v.array(v.string());
  const label = v.union([v.string(), v.number(), v.boolean()]);
  const span = v.strictTuple([figure, figure]);
  const someOf = <Entries extends v.ObjectEntries>(entries: Entries) => v.partial(v.object(entries));

  const asGiven = (name: keyof typeof LEARNER_OPTIONS) => v.custom(LEARNER_OPTIONS[name].accepts);

  const column = {
    name: v.string(),
    hasGaps: v.optional(v.boolean()),
    spelling: v.optional(
      someOf({
        missing: texts,
        alsoMissing: texts,
        units: texts,
        decimal: v.picklist(['.', ',']),
        dateOrder: v.picklist(['dmy', 'mdy', 'ymd', 'ydm']),
      }),
    ),
  };
  const feature = v.variant('type', [
    v.object({ ...column, type: v.literal('categorical'), categories: v.array(label) }),
    v.object({ ...column, type: v.picklist(['numeric', 'date']), categories: v.optional(v.never()) }),
  ]);

  const phrase: v.GenericSchema = v.lazy(() =>
    v.union([v.string(), v.number(), v.array(phrase), v.object({ option: v.string() })]),
  );
  const notice = v.union([v.string(), v.object({ says: phrase, cures: v.optional(v.array(phrase)) })]);

  const scored = { rows: amount, unanswered: amount };
  const errors = { rmse: figure, mae: figure, r2: figure };
  const rates = { accuracy: figure, balancedAccuracy: figure, auc: figure, logLoss: figure, brier: figure };
  const ofClass = { precision: figure, recall: figure, f1: figure };
  const scores = v.variant('task', [
    v.object({ task: v.literal('regression'), ...scored, ...errors, baseline: v.object(errors) }),
    v.object({
      task: v.literal('classification'),
      ...scored,
      ...rates,
      ...ofClass,
      classes: v.array(label),
      perClass: v.array(v.object({ label, support: figure, ...ofClass })),
      confusion: v.nullable(v.array(v.array(figure))),
      baseline: v.object({ label: v.nullable(label), ...rates }),
    }),
  ]);

  return v.object({
    options: v.object({
      task: v.picklist(['classification', 'regression', 'anomaly']),
      algorithm: asGiven('algorithm'),
      ...someOf({
        base: asGiven('base'),
        sampleRows: asGiven('sampleRows'),
        equalWidthBins: asGiven('equalWidthBins'),
        weightColumn: v.string(),
        features: texts,
        ignore: texts,
      }).entries,
    }),
    target: feature,
    features: v.array(feature),
    shrinkageWeight: amount,
    notices: v.array(notice),
    leftOut: v.array(v.object({ name: v.string(), reason: v.string() })),
    rowCount: count,
    outOfBag: v.nullable(scores),
    outOfBagCurve: v.array(v.object({ trees: count, error: figure })),
    ...someOf({
      sources: v.array(v.object({ column: count, part: v.optional(v.picklist(Object.keys(PART_READERS))) })),
      decision: v.partial(v.strictObject({ threshold: amount, classWeights: v.array(amount) })),
      inputs: v.array(someOf({ missing: amount, range: span, middle: span })),
      heaviestWeight: amount,
      heldOutGains: v.array(figure),
      pruning: v.object({ rowCount: count, trials: v.array(v.tuple([count, count, figure, figure])) }),
    }).entries,
  });
}

let schema: v.GenericSchema | undefined;

/** Whether the parts of a header that has the right shape agree with each other. */
function isConsistent(header: ModelHeader): boolean {
  const { options, target, features, sources, decision, outOfBag, inputs, heldOutGains, pruning } = header;
  const classes = target.categories;
  const hasLength = (list: readonly unknown[] | undefined, length = 0): boolean =>
    !list || list.length === length;
  return (
    (options.task === 'classification' ? Boolean(classes?.length) : !classes) &&
    (classes?.length !== 2 || classes.some((label) => label === options.positive)) &&
    (decision?.threshold === undefined || classes?.length === 2) &&
    hasLength(decision?.classWeights, classes?.length) &&
    hasLength(inputs, features.length) &&
    hasLength(heldOutGains, features.length) &&
    (outOfBag?.task ?? options.task) === options.task &&
    !sources?.some(
      ({ column, part }, at) =>
        column > at || !features[column] || (part && features[column].type !== 'date'),
    ) &&
    !pruning?.trials.some(([, feature]) => feature >= (sources ?? features).length)
  );
}

export function verifyHeader(header: ModelHeader): void {
  schema ??= headerSchema();
  verify(v.is(schema, header) && isConsistent(header), 'the header is not valid');
}
