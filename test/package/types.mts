// Type-checked by scripts/check-package.js: everyday code needs no cast, and mistakes do not compile.
import { CopseError, evaluate, type Model, train, trainSync } from 'copse';
import type { ClusterOptions } from 'copse/distributed';
import { readModel, readTable, writeModel } from 'copse/node';
import { loadModel } from 'copse/predict';

interface House {
  rooms: number;
  town: string | null;
  price: number;
}
const houses: House[] = [{ rooms: 3, town: 'Oslo', price: 410 }];

const table = await readTable('interviews.csv');
const classifier = await train(table, { target: 'did_well', task: 'classification' });
const regressor = trainSync(houses, { target: 'price', task: 'regression', sampleRows: { fraction: 0.5 } });
await writeModel('model.copse', classifier);

export const chances: number[][] = classifier.probabilities(table);
export const accuracy: number | null | undefined = classifier.outOfBag?.accuracy;
export const price: number = regressor.predictOne(houses[0]);
export const prices: number[] = regressor.predict({ rooms: Float32Array.of(2), town: ['Oslo'] });
export const error: number | null = evaluate(regressor, houses).rmse;
export const loaded: number = loadModel(regressor.toBytes(), { task: 'regression' }).predictOne(houses[0]);
export const read: number = (await readModel('model.copse', { task: 'classification' })).probability({});
export const classesOf = (model: Model) => (model.task === 'classification' ? model.classes.length : 0);
export const isCancelled = (thrown: unknown) => thrown instanceof CopseError && thrown.code === 'CANCELLED';

const detector = await train(houses, { algorithm: 'isolation-forest', trees: 50 });
export const strangeness: number = detector.predictOne(houses[0]);
export const task: 'anomaly' = detector.task;

// @ts-expect-error Only the isolation forest goes without a target.
await train(houses, { algorithm: 'cart' });
// @ts-expect-error A regressor has no probabilities.
regressor.probabilities(houses);
// @ts-expect-error The option is `trees`.
await train(table, { target: 'did_well', nEstimators: 10 });
// @ts-expect-error Trees that abstain may leave no answer.
export const maybe: number = regressor.predictOne(houses[0], { unseen: 'abstain' });

// These types need neither of the optional packages.
export const cluster: ClusterOptions = { redis: 'redis://localhost' };
