/** The graph's input has the model's columns. This makes the features that the trees split. */
import { type Operate, partByArithmetic } from '../../features/arithmetic.js';
import { CALENDAR_END } from '../../features/choose.js';
import type { CalendarPart, Sourced } from '../../features/parts.js';
import { DOUBLE, doubles, type Graph, INT64, integers } from './graph.js';

const OPERATORS = { '+': 'Add', '-': 'Sub', '*': 'Mul', '/': 'Div', '%': 'Mod' };

function partColumn(graph: Graph, dates: string, part: CalendarPart): string {
  const operate: Operate<string> = (left, operator, right) =>
    graph.apply(OPERATORS[operator], [left, typeof right === 'number' ? integers([right]) : right]);
  const isDate = graph.apply('LessOrEqual', [graph.apply('Abs', [dates]), doubles([CALENDAR_END])]);
  const epoch = graph.apply('Cast', [graph.apply('Where', [isDate, dates, doubles([0])])], { to: INT64 });
  const values = graph.apply('Cast', [partByArithmetic(operate, epoch, part)], { to: DOUBLE });
  return graph.apply('Where', [isDate, values, doubles([Number.NaN])]);
}

export function featureMatrix(graph: Graph, input: string, { sources }: Sourced): string {
  if (!sources) return input;
  const columns = sources.map(({ column, part }) => {
    const cells = graph.columns(input, [column]);
    return part ? partColumn(graph, cells, part) : cells;
  });
  return graph.apply('Concat', columns, { axis: 1 });
}
