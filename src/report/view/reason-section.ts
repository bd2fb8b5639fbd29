import { barX, dot, gridX, line, ruleY, text } from '@observablehq/plot';
import { grouped } from '../../core/words.js';
import type { Importance } from '../../explain/importance/importance.js';
import type { Dependence, ReportData } from '../data.js';
import { axis, chart, namedLines, position, textWidth } from './chart.js';
import { type Child, card, element } from './dom.js';
import { percent } from './numbers.js';
import { shapCard } from './shap-card.js';
import { ACCENT } from './styles.js';
import { rowsUsed, unitsOf } from './wording.js';

const MOST_BARS = 15;

function bars(
  description: string,
  all: readonly Importance[],
  format: (value: number) => string,
): HTMLElement {
  const shown = all.slice(0, MOST_BARS);
  const names = shown.map(({ feature }) => feature);
  const amount = ({ importance }: Importance): string => format(importance);
  const end = ({ importance }: Importance): number => Math.max(0, importance);
  return chart(description, (width) => ({
    ...namedLines(names, width, 24),
    height: 24 * names.length + 8,
    marginBottom: 4,
    marginRight: 10 + Math.max(...shown.map(amount).map(textWidth)),
    x: { axis: null, domain: [Math.min(0, shown[shown.length - 1].importance), end(shown[0]) || 1] },
    marks: [
      barX(shown, { x: 'importance', y: position, fill: ACCENT, rx: 2, title: 'feature' }),
      text(shown, { x: end, y: position, text: amount, textAnchor: 'start', dx: 5 }),
    ],
  }));
}

function importanceCards(report: ReportData): Child[] {
  const { importance, permutation, label, isTrainingData } = report;
  const cut =
    importance.length > MOST_BARS ? ` The first ${MOST_BARS} of ${grouped(importance.length)} features.` : '';
  const loss = label === null ? 'The rise in RMSE' : 'The fall in accuracy';
  const caveat = isTrainingData ? ' On training rows this counts what the model only memorised.' : '';
  return [
    card(
      'Impurity importance',
      `Each feature's share of what the splits gained. It favours features with many values.${cut}`,
      bars('Impurity importance', importance, percent),
    ),
    permutation.features.length > 0 &&
      card(
        'Permutation importance',
        `${loss} when a feature is shuffled, on ${rowsUsed(permutation.rows, report)}.${caveat}`,
        bars('Permutation importance', permutation.features, unitsOf(report).format),
      ),
  ];
}

function dependencePanel({ feature, type, points }: Dependence, output: object): HTMLElement {
  const picture = chart(`Partial dependence on ${feature}`, (width) => {
    if (type === 'categorical') {
      const names = points.map(({ value }) => String(value));
      return {
        ...namedLines(names, width, 0),
        height: Math.max(150, 16 * names.length + 28),
        marginBottom: 24,
        x: { ...output, ticks: 3 },
        marks: [
          gridX({ ticks: 3 }),
          ruleY(points, { y: position, strokeOpacity: 0.12 }),
          dot(points, { x: 'average', y: position, fill: ACCENT, r: 4.5 }),
        ],
      };
    }
    return {
      height: 150,
      marginTop: 8,
      marginBottom: 24,
      marginLeft: 42,
      x: type === 'date' ? { type: 'utc', label: null, ticks: 3 } : { ...axis(null), ticks: 4 },
      y: { ...output, ticks: 4, grid: true },
      marks: [line(points, { x: 'value', y: 'average', stroke: ACCENT, strokeWidth: 2, marker: 'dot' })],
    };
  });
  return element('div', element('b', feature), picture);
}

function dependenceCard(report: ReportData): Child {
  const { features, rows } = report.dependence;
  if (features.length === 0) return null;
  const { subject, tickFormat } = unitsOf(report);
  const averages = features.flatMap(({ points }) => points.map(({ average }) => average));
  const scale = report.targetType === 'date' ? { type: 'utc', label: null } : axis(null, tickFormat);
  // One scale for all, so that a weak feature looks weak.
  const output = { ...scale, domain: [Math.min(...averages), Math.max(...averages)], inset: 6 };
  return card(
    'Partial dependence',
    `The average of ${subject} when one feature is set to each value in turn, over ${rowsUsed(rows, report)}.`,
    element('div.panels', ...features.map((feature) => dependencePanel(feature, output))),
  );
}

export function reasonSection(report: ReportData, heading: (text: string) => HTMLElement): Child[] {
  const title = heading('What the model relies on');
  if (report.importance[0].importance === 0)
    return [title, element('p', 'Nothing: it gives every row the same answer.')];
  return [
    title,
    element('div.grid', ...importanceCards(report)),
    element('div.grid', shapCard(report)),
    element('div.grid', dependenceCard(report)),
  ];
}
