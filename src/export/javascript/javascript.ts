/** A model as an ES module with no dependencies: its trees as flat data, and a short loop that walks them. */
import { counted } from '../../core/words.js';
import type { Model } from '../../model/model.js';
import { answerWidth } from '../../tree/layout.js';
import { checkExport, type ExportOptions, lengthGuard } from '../options.js';
import { type End, type Step, stepsOfTree } from '../steps.js';
import { CLASSIFYING, cellReading, REGRESSING, WALKING } from './runtime.js';

/** JSON in ASCII and without `<`, which is safe in a script element and under any encoding. */
function literal(value: unknown): string {
  return JSON.stringify(value).replace(
    /[<\u007f-\uffff]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function answerLiteral({ answer }: End): string {
  if (answer.length === 1) return `${answer[0]}`;
  return `[${Array.from(answer).flatMap((share, k) => (share === 0 ? [] : [k, share]))}]`;
}

/** The layout is described in the module itself, above `addAnswer`. */
function treeLiteral(root: Step): string {
  const forks: number[] = [];
  const sets: string[] = [];
  const ends: string[] = [];
  const places = new Map<Step | string, number>();
  const placeOf = (step: Step): number => {
    // Equal answers share a place, and so do the branches that a fractional row can reach in two ways.
    const key = step.kind === 'end' ? answerLiteral(step) : step;
    const place = places.get(key) ?? (step.kind === 'fork' ? forks.push(0, 0, 0, 0) - 4 : -ends.push(''));
    places.set(key, place);
    return place;
  };
  const rootPlace = placeOf(root);
  // A Map's loop also visits what is added along the way.
  for (const [step, place] of places) {
    if (typeof step === 'string') ends[~place] = step;
    else if (step.kind === 'spread') {
      const parts = step.parts.map((part) => `[${placeOf(part.step)},${part.weight}]`);
      ends[~place] = `{weight:${step.weight},parts:[${parts.reverse()}]}`;
    } else if (step.kind === 'fork') {
      const { test } = step;
      const isSet = 'codes' in test;
      forks[place] = 4 * test.feature + 2 * Number(isSet) + Number(step.gapsPass);
      forks[place + 1] = isSet
        ? sets.push(`{codes:[${test.codes}]${test.cuts ? `,cuts:[${test.cuts}]` : ''}}`) - 1
        : test.threshold;
      forks[place + 2] = placeOf(step.pass);
      forks[place + 3] = placeOf(step.fail);
    }
  }
  return `{root:${rootPlace},forks:[${forks}],sets:[${sets}],ends:[${ends}]}`;
}

/** An ES module that exports `predict(record)` and `features`; for a classifier, `probabilities` and `classes` too. */
export function toJavaScript(model: Model, options: ExportOptions = {}): string {
  checkExport(model, options);
  const { forest, classes } = model;
  const { hardVoting, tieMargin, positive } = forest;
  const features = model.features.map(({ name, type, categories, hasGaps, spelling }) =>
    literal({ name, type, categories, hasGaps, gaps: spelling?.missing, decimal: spelling?.decimal }),
  );
  const settings = {
    classes,
    width: answerWidth(forest),
    hardVoting,
    tieMargin,
    positive,
    threshold: options.threshold,
  };
  const guard = lengthGuard('JavaScript');
  const trees = forest.trees.map((tree) => guard(treeLiteral(stepsOfTree(tree, forest))));
  return [
    `// A ${model.task} model of ${counted(model.treeCount, 'tree')}, exported by copse. It exports predict(record).\n`,
    `const FEATURES = [\n  ${features.join(',\n  ')}\n];`,
    `const MODEL = ${literal(settings)};`,
    `const TREES = [\n  ${trees.join(',\n  ')}\n];`,
    cellReading() + WALKING + (classes ? CLASSIFYING : REGRESSING),
  ].join('\n');
}
