#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import * as train from './commands/train.js';
import { fail, handleInterruptions } from './failure.js';
import { write } from './output/terminal.js';

/** Each command is a file whose `define` adds its arguments, flags and action. */
type Loader = () => Promise<{ define(command: Command): void }>;

const COMMANDS: readonly (readonly [name: string, summary: string, load: Loader])[] = [
  ['train', 'Learn a forest or a tree from a table', async () => train],
  ['predict', "Write a model's prediction for each row, as CSV", () => import('./commands/predict.js')],
  ['evaluate', 'Score a model on rows whose target is known', () => import('./commands/evaluate.js')],
  ['cv', 'Score a learner by cross-validation', () => import('./commands/cv.js')],
  ['tune', 'Find the settings that score best, and train with them', () => import('./commands/tune.js')],
  ['inspect', "List each column's type, missing values and gain", () => import('./commands/inspect.js')],
  [
    'show',
    "Print a tree, a forest's summary, or the steps that grew a tree",
    () => import('./commands/show.js'),
  ],
  [
    'outliers',
    'List the strangest rows of a table, and what is strange in each',
    () => import('./commands/outliers.js'),
  ],
  ['explain', 'Show why a row gets its prediction', () => import('./commands/explain.js')],
  ['importance', 'Rank the features by how much they matter', () => import('./commands/importance.js')],
  ['similar', 'List the rows that a model finds most like one row', () => import('./commands/similar.js')],
  ['report', "Write one HTML page of a model's scores and reasons", () => import('./commands/report.js')],
  ['studio', 'Serve a web page where you drop a table and get a model', () => import('./commands/studio.js')],
  ['compact', 'Drop and prune trees until a model fits a size', () => import('./commands/compact.js')],
  [
    'export',
    'Write a model as rules, a picture, JSON, SQL, JavaScript or ONNX',
    () => import('./commands/export.js'),
  ],
  ['worker', 'Grow trees for other machines, through Redis', () => import('./commands/worker.js')],
];

async function main(words: string[]): Promise<void> {
  const program = new Command('copse')
    .description('Decision trees and random forests, from the table you have.')
    .version(createRequire(import.meta.url)('copse/package.json').version)
    .addHelpText(
      'after',
      '\nStart with:\n  copse train penguins.csv --target species --output penguins.copse',
    )
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ writeOut: write })
    .exitOverride();
  // For a short start-up, the commonest command is in this file's bundle and the others load when called.
  const called = words[0] === 'help' ? words[1] : words[0];
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === called) (await load()).define(command);
  }
  await program.parseAsync(words, { from: 'user' });
}

handleInterruptions();
main(process.argv.slice(2)).catch(fail);
