import { type TreeStep, treeSteps } from '../explain/tree-steps.js';
import type { Model } from '../model/model.js';
import type { Table } from '../table/table.js';
import { bits, gainLines } from './gains.js';
import { print, printJson } from './terminal.js';

export async function printSteps(
  model: Model,
  table: Table,
  flags: { tree?: number; json?: boolean },
): Promise<void> {
  const steps = treeSteps(model, table, { tree: flags.tree });
  if (flags.json) return printJson(steps);
  const lines = (step: TreeStep) => [
    `Node ${step.node}: entropy ${bits(step.entropy)}`,
    ...gainLines(step.gains, model.features, ({ feature }) => (feature === step.chosen ? 'chosen' : '')),
  ];
  await print(...steps.filter(({ chosen }) => chosen !== null).map(lines));
}
