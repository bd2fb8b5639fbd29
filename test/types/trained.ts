// Compiled, never run: see types.test.js. Each line after `@ts-expect-error` must fail to compile.
import {
  type Classifier,
  compact,
  evaluate,
  explain,
  type Label,
  type Model,
  outOfBagPredictions,
  predictAsync,
  type Regressor,
  splitTable,
  type Table,
  type TrainOptions,
  tableFromMatrix,
  train,
  trainSync,
  tune,
} from 'copse';

type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false;
/** Compiles only if `value` has exactly the type `Wanted`. */
declare function typeOf<Actual>(value: Actual): {
  is<Wanted>(...proof: Same<Actual, Wanted> extends true ? [] : [never]): void;
};

interface Customer {
  customerId: number;
  town: string;
  tenure: number;
  spend: number | null;
  plan: 'basic' | 'premium';
  joined: Date;
  churn: 'yes' | 'no';
}
declare const customers: Customer[];
declare const newcomer: Omit<Customer, 'churn'>;
const joined = new Date();

const model = await train(customers, { target: 'churn', trees: 10 });
typeOf(model.predictOne(newcomer)).is<Customer['churn']>();
typeOf(model.predictOne(customers[0], { unseen: 'abstain' })).is<Customer['churn'] | null>();
typeOf(model.predict(customers)).is<Customer['churn'][]>();
typeOf(await predictAsync(model, customers)).is<Customer['churn'][]>();
typeOf(model.votes(newcomer)[0].label).is<Customer['churn']>();
typeOf((await outOfBagPredictions(model, customers)).predictions[0]).is<Customer['churn'] | null>();
typeOf(compact(model, { maxBytes: 9999 }).classes[0]).is<Customer['churn']>();
typeOf(model.probability(newcomer, 'yes')).is<number>();
typeOf(evaluate(model, customers).accuracy).is<number | null>();
typeOf(model.outOfBag?.accuracy).is<number | null | undefined>();
// @ts-expect-error
typeOf(model.predictOne(newcomer)).is<string>();

// @ts-expect-error
await train(customers, { target: 'chrun' });
// @ts-expect-error
trainSync(customers, { target: 'chrun', task: 'classification' });
// @ts-expect-error
trainSync(customers, { target: 'churn', features: ['tenure', 'plna'] });
// @ts-expect-error
trainSync(customers, { target: 'churn', ignore: ['twon'] });
// @ts-expect-error
trainSync(customers, { target: 'churn', nEstimators: 10 });
// @ts-expect-error
model.predictOne({ tenur: 3 });
// @ts-expect-error A misspelled column that may be absent.
model.predictOne({ tenure: 3, plan: 'basic', joined, spnd: 4 });
// @ts-expect-error
model.predictOne({ plan: 'basic', joined });
// @ts-expect-error
model.predictOne({ ...newcomer, tenure: joined });
// @ts-expect-error
model.probability(newcomer, 'yse');
// @ts-expect-error
model.votes({ tenur: 3 });

// A program may test for either task, whatever the target.
if (model.task === 'regression') {
  const amount: number = model.predictOne(newcomer);
  typeOf([amount, model.outOfBag?.rmse ?? evaluate(model, customers).mae ?? 0]).is<number[]>();
  model satisfies Regressor;
} else model satisfies Classifier;

// Only the features are asked for.
trainSync(customers, { target: 'churn', features: ['tenure'] }).predictOne({ tenure: 1 });
trainSync(customers, { target: 'churn', ignore: ['joined'], weightColumn: 'tenure' }).predictOne({
  plan: 'basic',
});

// The task follows from the target where it can.
typeOf(trainSync(customers, { target: 'spend' }).task).is<'classification' | 'regression'>();
typeOf(trainSync(customers, { target: 'spend' }).predictOne(customers[0])).is<number>();
typeOf(
  trainSync(customers, { target: 'town', task: 'classification' }).predictOne(customers[0]),
).is<string>();
const flags = trainSync({ size: Float32Array.of(1), sold: [true] }, { target: 'sold' });
typeOf(flags.predictOne({ size: 2 })).is<boolean>();
flags.probability({ size: 2 }, 'true');
// @ts-expect-error
flags.predictOne({ sise: 2 });

const detector = trainSync(customers, { algorithm: 'isolation-forest' });
typeOf(detector.predictOne(customers[0])).is<number>();
// @ts-expect-error
detector.predictOne({ tenure: 3, paln: 'basic' });

const parts = splitTable(customers, { stratify: 'churn' });
const fromPart = trainSync(splitTable(parts.train).train, { target: 'churn' });
typeOf(fromPart.predictOne(parts.test.toRecords()[0])).is<Customer['churn']>();
typeOf(parts.test.toRecords()[0].plan).is<Customer['plan']>();
typeOf(parts.test.toRecords()[0].joined).is<number>();
// @ts-expect-error
trainSync(parts.train, { target: 'chrun' });

// What a model takes at run time compiles.
declare const name: string;
declare const label: Label;
declare const loose: { options: TrainOptions; record: object; table: Table; rows: Record<string, unknown>[] };
model.predictOne({ tenure: null, plan: 'brand new', joined: '2024-05-01' });
model.predictOne({ ...newcomer, tenure: '3', note: 'an extra column' });
model.predictOne(['Oslo', 3, null, 'basic', joined]);
model.predictOne({ ...newcomer, tenure: name, spend: name });
model.probability({ ...newcomer, tenure: name }, 'yes');
model.predictOne(loose.record);
model.predictOne(JSON.parse(name));
model.probability(loose.rows[0], name);
model.probability(newcomer, label);
explain(model, newcomer);
parts.test.toRecords()[0][name];
trainSync(customers, { target: 'churn', features: [name] }).predictOne({ tenure: 1 });
trainSync<'regression'>(customers, { target: 'spend', task: 'regression' }).predictOne({ any: 1 });
trainSync(customers, { target: name }).predictOne({ any: 1 });
trainSync(customers, loose.options).predictOne({ any: 1 });
trainSync(loose.table, { target: 'y' }).predictOne({ any: 1 });
trainSync(loose.rows, { target: 'y' }).predictOne({ any: 1 });
trainSync(loose.record, { target: 'y' }).predictOne({ any: 1 });
trainSync(JSON.parse(name), { target: 'y' }).predictOne({ any: 1 });
trainSync(tableFromMatrix([[1]], [1]), { target: 'y' }).predictOne([1]);
export const fit = <Row extends object>(rows: Row[], target: string): Model => trainSync(rows, { target });
export const plain: [Model, Classifier, Regressor, Table, Model[]] = [
  model,
  trainSync(customers, { target: 'churn', task: 'classification' }),
  trainSync(customers, { target: 'spend', task: 'regression' }),
  parts.train,
  [flags, trainSync(customers, { target: 'town' }), (await tune(customers, { target: 'churn' })).model],
];
