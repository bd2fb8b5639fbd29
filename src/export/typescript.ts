/** TypeScript declarations for a model: for its exported module, and for loading it with its types. */
import { checkModel } from '../model/check-model.js';
import type { Model } from '../model/model.js';
import type { Feature, Label } from '../table/column.js';
import { literal } from './javascript/literal.js';

/** More are no help to completion, and slow the compiler. */
const MOST_LISTED_CATEGORIES = 200;

const unionOf = (labels: readonly Label[]): string => labels.map(literal).join(' | ');

/** Any string may be a category that training never saw. `& {}` keeps the known ones in completions. */
function cellType({ type, categories }: Feature): string {
  if (!categories) return type === 'date' ? 'Date | string | number' : 'number | bigint | string';
  const listed = categories.filter((label) => typeof label === 'string').slice(0, MOST_LISTED_CATEGORIES);
  const others = new Set(categories.map((label) => typeof label).filter((kind) => kind !== 'string'));
  return [...listed.map(literal), ...others, '(string & {})'].join(' | ');
}

/** The contents of a `.d.ts` file. It declares what `toJavaScript` exports, and imports nothing. */
export function toTypes(model: Model): string {
  checkModel(model);
  const { features, classes, task, target, options, header } = model;
  const unused = new Set([target, ...header.leftOut.map(({ name }) => name), ...(options.ignore ?? [])]);
  if (options.weightColumn !== undefined) unused.add(options.weightColumn);
  for (const { name } of features) unused.delete(name);
  const members = [
    ...features.map(
      (feature) =>
        `${literal(feature.name)}${feature.hasGaps ? '?' : ''}: ${cellType(feature)} | null | undefined`,
    ),
    ...[...unused].map((name) => `${literal(name)}?: unknown`),
  ];
  const ofClassifier = `export declare const classes: readonly [${classes?.map(literal).join(', ')}];
/** In the order of \`classes\`. */
export declare function probabilities(record: Input | readonly unknown[]): number[];
`;
  return `// The types of a model for ${task}, exported by copse.

/** A row to predict. The columns whose type is \`unknown\` are not used. */
export interface Input {
${members.map((member) => `  readonly ${member};\n`).join('')}}

export type Prediction = ${classes ? unionOf(classes) : 'number'};

/** For \`loadModel<Types>(bytes)\` and \`readModel<Types>(path)\`. */
export interface Types {
  readonly task: ${literal(task)};
  readonly input: Input;
  readonly prediction: Prediction;
}

export declare const features: readonly [${features.map(({ name }) => literal(name)).join(', ')}];
/** An array holds the cells in the order of \`features\`. */
export declare function predict(record: Input | readonly unknown[]): Prediction;
${classes ? ofClassifier : ''}`;
}
