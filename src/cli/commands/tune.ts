import { type Command, InvalidArgumentError } from 'commander';
import { camelCase, counted, kebabCase, printable } from '../../core/words.js';
import { columnsFor } from '../../evaluate/folds/study.js';
import type { Settings } from '../../evaluate/tune/grid.js';
import { SEARCH_OPTIONS, type TuneOptions, type Tuning, tune } from '../../evaluate/tune/tune.js';
import { checkOneLayout } from '../../options/folds.js';
import { LEARNER_OPTIONS } from '../../options/learner-options.js';
import { type OptionTable, pickOptions, valueFromText } from '../../options/option.js';
import { addClusterFlags, type ClusterFlags, clusterOf } from '../flags/cluster.js';
import { addFlags, asFlag, flagValueText } from '../flags/flags.js';
import { addLearnerFlags, learnerOptions } from '../flags/learner.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData } from '../flags/read.js';
import { list } from '../flags/values.js';
import { columns, figure } from '../output/layout.js';
import {
  addModelOutput,
  checkModelOutput,
  type ModelOutputFlags,
  saveAndPrint,
} from '../output/model-output.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { summaryLines, summaryOf } from '../output/summary.js';
import { bold, dim, printNotices } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags, ClusterFlags, TuneOptions, ModelOutputFlags {}

const MOST_TRIALS_SHOWN = 30;

export function define(command: Command): void {
  command
    .argument('<data>', DATA_HELP)
    .option(
      '--grid <option=values>',
      'max-depth=3,5,default; repeat it for more options (default: a search that suits the algorithm)',
      axis,
    );
  addRunFlags(addModelOutput(addFlags(command, SEARCH_OPTIONS)));
  addClusterFlags(addReadFlags(addLearnerFlags(command))).action(run);
}

function axis(text: string, earlier: Record<string, unknown[]> = {}): Record<string, unknown[]> {
  const [, flag, values] = /^-*([^=]+)=(.+)$/.exec(text) ?? [];
  if (!flag) throw new InvalidArgumentError('Write it as max-depth=3,5,8.');
  const name = camelCase(flag.trim());
  const entry = (LEARNER_OPTIONS as OptionTable)[name];
  // An unknown name is left for `tune` to refuse, with its suggestions.
  const parsed = list(values).map((value) =>
    /^(default|none)$/i.test(value) || !entry?.text ? null : valueFromText(name, entry, value),
  );
  return { ...earlier, [name]: [...(Object.hasOwn(earlier, name) ? earlier[name] : []), ...parsed] };
}

async function run(path: string, flags: Flags): Promise<void> {
  const options = learnerOptions(flags);
  const search = pickOptions(SEARCH_OPTIONS, flags);
  checkOneLayout(search);
  await checkModelOutput(flags, [path]);
  const cluster = await clusterOf(flags);
  const table = await readData(path, flags, columnsFor(options, search));
  const tuning = await withProgress(flags, (run) =>
    cluster
      ? cluster.tune(table, { ...options, ...run, ...cluster.options }, search)
      : tune(table, { ...options, ...run }, search),
  );
  const { model, messages, ...summary } = tuning;
  printNotices(messages);
  const blocks = [
    trialLines(tuning, flags.folds === 'out-of-bag'),
    [printable(`Best: ${asFlags(tuning.best)}`)],
    summaryLines(model),
  ];
  await saveAndPrint(model, flags, { model: summaryOf(model), ...summary }, blocks);
}

function asFlags(settings: Settings): string {
  const flags = Object.entries(settings).map(([option, value]) => asFlag({ option, value }));
  return flags.join(' ') || 'the defaults';
}

function trialLines({ trials, metric, baseline }: Tuning, isOutOfBag: boolean): string[] {
  const names = [
    ...new Set(trials.flatMap(({ options }) => Object.keys(options))),
  ].sort() as (keyof Settings)[];
  const rows = trials
    .slice(0, MOST_TRIALS_SHOWN)
    .map(({ options, score, std }) => [
      ...names.map((name) => flagValueText(name, options[name] ?? 'default')),
      figure(score),
      ...(isOutOfBag ? [] : [figure(std)]),
    ]);
  const foldCounts = new Set(trials.map(({ folds }) => folds.length));
  const foldsText = `${foldCounts.size > 1 ? 'up to ' : ''}${counted(Math.max(...foldCounts), 'fold')}`;
  const method = isOutOfBag ? 'out of bag' : `on ${foldsText}`;
  const hidden = trials.length - rows.length;
  return [
    bold(`${counted(trials.length, 'trial')}, scored ${method}`) +
      (baseline === null ? '' : ` (a constant answer scores ${figure(baseline)})`),
    ...columns([[...names.map(kebabCase), kebabCase(metric), ...(isOutOfBag ? [] : ['±'])], ...rows], ''),
    ...(hidden > 0 ? [dim(`  and ${hidden} more, which --json lists`)] : []),
  ];
}
