/** What a query adds up: the answers of the trees or, under C4.5, of the leaves. */
import type { Forest } from '../../predict/forest.js';
import { answerWidth } from '../../tree/layout.js';
import type { Fractions } from '../fractions.js';
import { type Step, soleClass, stepsOfTree } from '../steps.js';
import { allSteps, type TreeWriter } from './case.js';
import { type Dialect, sqlNumber } from './dialect.js';

export interface Term {
  /** Worked out once for each row. */
  readonly expression: string;
  /** What it adds to sum `k`, given the name of the column that holds it; null for nothing. */
  addend(column: string, k: number): string | null;
}

/** With many classes a leaf gives its class if it has only one, and otherwise -1 and the probabilities. */
function manyClassTerm(root: Step, dialect: Dialect, writer: TreeWriter): Term {
  if (allSteps(root).every((step) => step.kind !== 'end' || soleClass(step.answer) >= 0)) {
    return {
      expression: writer.write(root, ({ answer }) => `${soleClass(answer)}`),
      addend: (column, k) => `CAST(${column} = ${k} AS INTEGER)`,
    };
  }
  const text = writer.write(root, ({ answer }) => {
    const sole = soleClass(answer);
    return dialect.listText(sole >= 0 ? [`${sole}`] : ['-1', ...Array.from(answer, dialect.finite)]);
  });
  return {
    expression: dialect.list(text),
    addend: (column, k) =>
      `COALESCE(${dialect.item(column, k + 1)}, CAST(${dialect.item(column, 0)} = ${k} AS INTEGER))`,
  };
}

export function* treeTerms(forest: Forest, dialect: Dialect, writer: TreeWriter): Iterable<Term> {
  for (const tree of forest.trees) {
    const root = stepsOfTree(tree, forest);
    if (answerWidth(forest) > 1) yield manyClassTerm(root, dialect, writer);
    else {
      const expression = writer.write(root, ({ answer }) => sqlNumber(dialect, answer[0]));
      yield { expression, addend: (column) => column };
    }
  }
}

export function* leafTerms(
  { factors, leaves }: Fractions,
  dialect: Dialect,
  writer: TreeWriter,
): Iterable<Term> {
  const cases = factors.map((factor) => writer.write(factor, ({ answer }) => sqlNumber(dialect, answer[0])));
  for (const { path, answer } of leaves) {
    if (answer.every((share) => share === 0)) continue;
    yield {
      expression: [`CAST(1 AS ${dialect.double})`, ...path.map((factor) => cases[factor])].join(' * '),
      addend: (column, k) =>
        answer[k] === 0 ? null : answer[k] === 1 ? column : `${column} * ${sqlNumber(dialect, answer[k])}`,
    };
  }
}
