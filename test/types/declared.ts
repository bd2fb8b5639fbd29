// Compiled beside the declarations that types.test.js exports for two models.
import type { Model } from 'copse';
import { readModel } from 'copse/node';
import { loadModel } from 'copse/predict';
import { classes, predict, probabilities, type Types } from './churn.mjs';
import * as spend from './spend.mjs';

declare const bytes: Uint8Array;
const row = { tenure: 3, plan: 'basic', 'is "new"\n*/': true, joined: new Date() };

export const answer: 'yes' | 'no' = predict({ ...row, spend: null, churn: 'yes' });
export const typed: 'yes' | 'no' = predict({ ...row, tenure: String(bytes.length) });
export const chance: number = probabilities(row)[classes.indexOf('yes')];
export const amount: number = spend.predict({ ...row, churn: 'no' });
// @ts-expect-error
predict({ tenur: 3 });
// @ts-expect-error
spend.probabilities(row);

const model = loadModel<Types>(bytes, { task: 'classification' });
export const loaded: 'yes' | 'no' = model.predictOne(row);
export const read: number = (await readModel<spend.Types>('spend.copse')).predictOne({ ...row, churn: 'no' });
export const plain: Model = model;
export const narrowed: number = loadModel(bytes, { task: 'regression' }).predictOne({ any: 1 });
// @ts-expect-error
model.predictOne({ tenur: 3 });
// @ts-expect-error
model.probability(row, 'yse');
// @ts-expect-error
loadModel<Types>(bytes, { task: 'regression' });
