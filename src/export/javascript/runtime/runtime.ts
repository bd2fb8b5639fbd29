/**
 * The code of an exported module, which scripts/inline-plugin.js bundles into a string. It reads cells and
 * decides with the library's own functions, so that the two cannot drift apart.
 */
import { type Sourced, spreadParts } from '../../../features/parts.js';
import { type Feature, type Label, MISSING } from '../../../table/column.js';
import { matchRecord } from '../../../table/match/match.js';
import { answeringOf, type TaskSettings } from '../../../tasks/answering.js';
import { addAnswer, type FlatTree } from './walk.js';

/** All of a model but its trees, as plain JSON. */
export interface Description {
  readonly features: readonly Feature[];
  readonly classes?: readonly Label[];
  readonly settings: TaskSettings & Sourced;
  /** How many numbers a tree answers with. */
  readonly treeWidth: number;
}

/** The inputs: one number a column, which is NaN where the value is missing. */
function readRecord(record: object, features: readonly Feature[], row: Float64Array): void {
  try {
    matchRecord(record, features, row);
  } catch (cause) {
    throw new TypeError((cause as Error).message, { cause });
  }
  for (let at = 0; at < features.length; at++)
    if (features[at].categories && row[at] === MISSING) row[at] = NaN;
}

export function open({ features, classes, settings, treeWidth }: Description, trees: FlatTree[]) {
  const { width, vote, average, decide } = answeringOf(settings);
  const row = new Float64Array((settings.sources ?? features).length);
  const ofTree = new Float64Array(treeWidth);
  const sums = new Float64Array(treeWidth);
  const answer = new Float64Array(width);

  function answerOf(record: object): Float64Array {
    readRecord(record, features, row);
    spreadParts(settings, row);
    sums.fill(0);
    for (const tree of trees) {
      for (let k = 0; k < treeWidth; k++) ofTree[k] = 0;
      addAnswer(tree, row, ofTree);
      vote(ofTree);
      for (let k = 0; k < treeWidth; k++) sums[k] += ofTree[k];
    }
    average(sums, trees.length, 0, answer);
    return answer;
  }

  return {
    features: Object.freeze(features.map(({ name }) => name)),
    classes: Object.freeze(classes),
    probabilities: (record: object): number[] => Array.from(answerOf(record)),
    predict(record: object): Label {
      const decision = decide(answerOf(record), 0);
      return classes ? classes[decision] : decision;
    },
  };
}
