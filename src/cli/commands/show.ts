import type { Command } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { chosenTree, outlineTree, type TreeOptions } from '../../describe/outline.js';
import { toText } from '../../export/text.js';
import { readModel } from '../../files/model-files.js';
import type { Model } from '../../model/model.js';
import { addReadFlags, MODEL_HELP, type ReadFlags, readModelData } from '../flags/read.js';
import { number } from '../flags/values.js';
import { outOfBagLines, summaryLines, summaryOf } from '../output/summary.js';
import { print, printJson, say, write } from '../output/terminal.js';

interface Flags extends ReadFlags, TreeOptions {
  steps?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('[data]', 'the training data, for --steps')
    .option('--tree <n>', "one of a forest's trees, counted from 0", number)
    .option('--max-depth <n>', 'fold the tree below this depth', number)
    .option('--steps', "each feature's gain at each node, and what pruning found")
    .option('--json', 'print JSON');
  addReadFlags(command, { withModel: true }).action(run);
}

async function run(modelPath: string, path: string | undefined, flags: Flags): Promise<void> {
  const { tree, maxDepth, steps, json } = flags;
  if (steps && path === undefined) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('steps')} needs the training data: copse show MODEL DATA ${setting('steps')}`,
    );
  }
  const model = await readModel(modelPath);
  if (steps && path !== undefined) {
    const { printSteps } = await import('../output/steps.js');
    return printSteps(model, await readModelData(path, flags, model), flags);
  }
  if (path !== undefined) say('note', { says: phrase`The data is read only with ${setting('steps')}.` });
  const showsTree = model.treeCount === 1 || tree !== undefined || maxDepth !== undefined;
  if (json) return printJson({ ...summaryOf(model), ...(showsTree && { nodes: nodeRecords(model, flags) }) });
  if (showsTree) return write(toText(model, { tree, maxDepth }));
  await print(summaryLines(model), outOfBagLines(model));
  say('note', {
    says: phrase`To see one of the trees, pass ${setting('tree', 0)} ${setting('maxDepth', 3)}`,
  });
}

function nodeRecords(model: Model, options: TreeOptions): object[] {
  const nodes = outlineTree(model, chosenTree(model, options), options.maxDepth);
  return nodes.map(({ view, parent, test, prediction, confidence, weight }) => ({
    node: view.id,
    parent: parent?.view.id ?? null,
    depth: view.depth,
    condition: parent && `${parent.feature} ${test}`,
    prediction,
    confidence,
    weight,
  }));
}
