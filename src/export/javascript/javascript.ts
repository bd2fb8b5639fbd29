/** A model as an ES module with no dependencies: its trees as flat data, and a short loop that walks them. */
import runtimeSource from 'virtual:export-runtime';
import { counted } from '../../core/words.js';
import type { Model } from '../../model/model.js';
import { answerWidth } from '../../tree/layout.js';
import { checkExport, type ExportOptions, lengthGuard } from '../options.js';
import { type End, type Step, stepsOfTree } from '../steps.js';
import { inAscii, literal } from './literal.js';
import type { Description } from './runtime/runtime.js';
import { FLAG_BITS, MISSING_PASSES, TESTS_SET } from './runtime/walk.js';

function answerLiteral({ answer }: End): string {
  if (answer.length === 1) return `${answer[0]}`;
  return `[${Array.from(answer).flatMap((share, k) => (share === 0 ? [] : [k, share]))}]`;
}

/** The source of a `FlatTree`. */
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
      forks[place] =
        (test.feature << FLAG_BITS) | (isSet ? TESTS_SET : 0) | (step.gapsPass ? MISSING_PASSES : 0);
      forks[place + 1] = isSet
        ? sets.push(`{codes:new Set([${test.codes}])${test.cuts ? `,cuts:[${test.cuts}]` : ''}}`) - 1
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
  const { forest, features, classes } = model;
  const { trees, ...settings } = forest;
  const description: Description = {
    features,
    classes,
    settings: { ...settings, threshold: options.threshold ?? forest.threshold },
    treeWidth: answerWidth(forest),
  };
  const guard = lengthGuard('JavaScript');
  const treeLiterals = trees.map((tree) => guard(treeLiteral(stepsOfTree(tree, forest))));
  const names = ['features', 'predict', ...(classes ? ['classes', 'probabilities'] : [])].join(', ');
  return [
    `// A model of ${counted(model.treeCount, 'tree')} for ${model.task}, exported by copse. Call predict(record).\n`,
    `const MODEL = ${literal(description)};`,
    `const TREES = [\n  ${treeLiterals.join(',\n  ')}\n];`,
    inAscii(runtimeSource),
    `export const { ${names} } = runtime.open(MODEL, TREES);\n`,
  ].join('\n');
}
