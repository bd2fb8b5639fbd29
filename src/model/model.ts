import { CopseError } from '../core/errors.js';
import { worded } from '../core/message.js';
import { spreadParts } from '../features/parts.js';
import type { PredictOptions } from '../options/types.js';
import { checkPredictOptions } from '../predict/check-options.js';
import type { RowCounter } from '../predict/kernels/plain.js';
import { type BlockCounter, scoreBlocks } from '../predict/score-blocks.js';
import { Tally } from '../predict/tally.js';
import type { FeatureColumns, Label } from '../table/column.js';
import { matchFeatures, matchRecord } from '../table/match/match.js';
import type { Data } from '../table/table.js';
import { answeringOf } from '../tasks/answering.js';
import type { Tree } from '../tree/layout.js';
import { toFile, toJson } from './format/file.js';
import { type NodeJson, writeTree } from './format/tree-bytes.js';
import { forestOf, type ModelHeader } from './header.js';
import type { Classifier, Model, Vote } from './types.js';

export type * from './types.js';

/** Checks the options, and reads `data` as the model's features. */
export function rowsFor(model: Model, data: Data, options: PredictOptions = {}): FeatureColumns {
  checkPredictOptions(model.forest, options);
  return matchFeatures(data, model.features, { rejectUnseen: options.unseen === 'error' });
}

/** What the user gets for a class's position, or for a predicted number. */
export function predictionOf(classes: Model['classes'], decision: number): Label | null {
  return Number.isNaN(decision) ? null : classes ? classes[decision | 0] : decision;
}

export function addProbabilities(
  { classes: { length } }: Classifier,
  answers: Float64Array,
  into: number[][],
): void {
  for (let at = 0; at < answers.length; ) {
    const row = new Array<number>(length);
    for (let k = 0; k < length; k++) row[k] = answers[at++];
    into.push(row);
  }
}

export function asClassifier(model: Model): Classifier {
  if (model.classes) return model;
  throw new CopseError('WRONG_TASK', 'This model has no classes. Use predict.');
}

/** The position of a class, which may be given as text; `positive` by default. */
export function classIndexOf({ classes, positive }: Classifier, label: Label | undefined = positive): number {
  const index = classes.findIndex((known) => label !== undefined && `${known}` === `${label}`);
  if (index >= 0) return index;
  const problem = label === undefined ? 'Give a label' : `"${label}" is not a class`;
  throw new CopseError('BAD_OPTION', `${problem}. The classes are ${classes.slice(0, 20).join(', ')}.`);
}

/** The first three are handed in, so that `copse/predict` can do with less code than the quickest. */
export function modelWith(
  countBlock: BlockCounter,
  countRow: RowCounter,
  nodesOf: (tree: Tree, index: number) => NodeJson[],
  givenHeader: ModelHeader,
  trees: readonly Tree[],
): Model {
  // Through JSON, so that a model is the same before saving as after, and shares nothing with its caller.
  const header: ModelHeader = JSON.parse(JSON.stringify(givenHeader), (_, value) => Object.freeze(value));
  const { options, target, features } = header;
  const forest = forestOf(header, trees);
  const { width, decide } = answeringOf(forest);

  // Scratch for one record at a time, made once because allocating costs as much as predicting.
  const cells = new Float64Array(forest.categoryCounts.length);
  const answer = new Float64Array(width);
  const usual = new Tally(forest, 1, false);

  /** Fills `answer`, and returns how many trees answered. */
  function scoreRecord(record: object, given?: PredictOptions, voters = forest): number {
    if (given) checkPredictOptions(forest, given);
    matchRecord(record, features, cells, { rejectUnseen: given?.unseen === 'error' });
    spreadParts(forest, cells);
    const abstains = given?.unseen === 'abstain';
    const tally = abstains || voters !== forest ? new Tally(voters, 1, abstains) : usual;
    tally.clear();
    countRow(tally, cells, 0);
    tally.answers(answer);
    return tally.voters[0];
  }

  const methods = {
    predict(data: Data, given: PredictOptions = {}): (Label | null)[] {
      const predictions: (Label | null)[] = [];
      scoreBlocks(countBlock, forest, rowsFor(model, data, given), given, (answers) => {
        for (let row = 0; row * width < answers.length; row++)
          predictions.push(predictionOf(target.categories, decide(answers, row, given.threshold)));
      });
      return predictions;
    },
    predictOne(record: object, given?: PredictOptions): Label | null {
      scoreRecord(record, given);
      return predictionOf(target.categories, decide(answer, 0, given?.threshold));
    },
    probabilities(data: Data, given: PredictOptions = {}): number[][] {
      const classifier = asClassifier(model);
      const rows: number[][] = [];
      scoreBlocks(countBlock, forest, rowsFor(model, data, given), given, (answers) =>
        addProbabilities(classifier, answers, rows),
      );
      return rows;
    },
    probability(record: object, label?: Label): number {
      scoreRecord(record);
      return answer[classIndexOf(asClassifier(model), label)];
    },
    votes(record: object, given?: PredictOptions): Vote[] {
      const { classes } = asClassifier(model);
      const voters = scoreRecord(record, given, { ...forest, hardVoting: true });
      return classes
        .map((label, k) => ({ label, votes: Math.round(answer[k] * voters) }))
        .filter(({ votes }) => votes > 0)
        .sort((a, b) => b.votes - a.votes);
    },
    toBytes: () =>
      toFile(
        header,
        trees.map((tree, index) => writeTree(nodesOf(tree, index), true)),
      ),
    toJSON: () => toJson(header, trees.map(nodesOf)),
  };

  // Logging a model shows its description; the trees and the methods are inherited.
  const model = Object.freeze({
    __proto__: { ...methods, header, forest, targetFeature: target },
    task: options.task,
    target: target.name,
    ...(target.categories && {
      classes: target.categories,
      positive: options.positive,
      threshold: forest.threshold,
    }),
    features,
    options,
    notices: Object.freeze(header.notices.map((notice) => worded(notice))),
    treeCount: trees.length,
    nodeCount: trees.reduce((sum, tree) => sum + tree.nodeCount, 0),
    leafCount: trees.reduce((sum, tree) => sum + tree.leafCount, 0),
    outOfBag: header.outOfBag,
  }) as unknown as Model;
  return model;
}
