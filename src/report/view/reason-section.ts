import { barX, dot, gridX, line, ruleX, ruleY, text } from '@observablehq/plot';
import { counted, grouped } from '../../core/words.js';
import type { Importance } from '../../explain/importance.js';
import type { Dependence, ReportData, ShapSummary } from '../data.js';
import { axis, chart, namedLines, percentTick, shortened, textWidth, tick } from './chart.js';
import { type Child, card, element, figure, legend, percent } from './dom.js';
import { ACCENT, HIGH, LOW, NEUTRAL } from './styles.js';

const MOST_BARS = 15;
const position = (_: unknown, index: number): number => index;

/** How to write the explained number: a probability, or a regressor's prediction. */
const unitsOf = ({ label, target }: ReportData) =>
  label === null
    ? { subject: `the predicted ${target}`, format: figure, tickFormat: tick }
    : { subject: `the probability of “${label}”`, format: percent, tickFormat: percentTick };

function rowsUsed(count: number, { scores }: ReportData): string {
  return count < scores.rows ? `a sample of ${counted(count, 'row')}` : counted(count, 'row');
}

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
    card(
      'Permutation importance',
      `${loss} when a feature is shuffled, on ${rowsUsed(permutation.rows, report)}.${caveat}`,
      bars('Permutation importance', permutation.features, unitsOf(report).format),
    ),
  ];
}

/** The named groups at either end of each line, where their names have room. */
function endLabels(features: ShapSummary['features'], pixelsPerUnit: number) {
  return features.flatMap(({ groups }, y) => {
    const named = groups.filter(({ rank }) => rank === null).sort((a, b) => a.mean - b.mean);
    const labels: { x: number; y: number; name: string }[] = [];
    for (const { name: whole, mean } of new Set([...named.slice(0, 1), ...named.toReversed()])) {
      const name = shortened(whole, 80);
      const isClear = (other: (typeof labels)[number]): boolean =>
        Math.abs(other.x - mean) * pixelsPerUnit > (textWidth(name) + textWidth(other.name)) / 2 + 4;
      if (labels.every(isClear)) labels.push({ x: mean, y, name });
    }
    return labels;
  });
}

function shapCard(report: ReportData): Child {
  const { features, rows, trees } = report.shap;
  const { subject, format, tickFormat } = unitsOf(report);
  const dots = features.flatMap(({ feature, groups }, y) =>
    groups.map((group) => ({ ...group, feature, y })),
  );
  if (dots.length === 0) return null;
  const means = dots.map(({ mean }) => mean);
  const span = Math.max(0, ...means) - Math.min(0, ...means);
  const names = features.map(({ feature }) => feature);
  const sizes = features.map(({ meanAbsolute }) => `±${format(meanAbsolute)}`);
  const picture = chart('SHAP summary', (width) => {
    const layout = namedLines(names, width, 36);
    const marginRight = 14 + Math.max(...sizes.map(textWidth));
    const room = width - (layout.marginLeft as number) - marginRight - 48;
    const fill = ({ rank }: (typeof dots)[number]): string =>
      rank === null ? NEUTRAL : `color-mix(in oklab, ${HIGH} ${Math.round(100 * rank)}%, ${LOW})`;
    return {
      ...layout,
      marginRight,
      x: { ...axis('mean SHAP value', tickFormat), inset: 24, ticks: Math.max(2, room / 80) },
      r: { domain: [0, rows], range: [2.5, 9] },
      color: { type: 'identity' },
      marks: [
        ruleY(features, { y: position, strokeOpacity: 0.12 }),
        ruleX([0], { strokeOpacity: 0.5 }),
        dot(dots, {
          x: 'mean',
          y: 'y',
          r: 'rows',
          fill,
          fillOpacity: 0.85,
          title: ({ feature, name, mean, rows }) =>
            `${feature}: ${name}\n${format(mean)} over ${counted(rows, 'row')}`,
        }),
        text(endLabels(features, room / span), { x: 'x', y: 'y', text: 'name', dy: -14, fontSize: 10.5 }),
        text(sizes, { y: position, frameAnchor: 'right', textAnchor: 'end', dx: marginRight }),
      ],
    };
  });
  const ofTrees = trees < report.treeCount ? ` and ${trees} of the ${report.treeCount} trees` : '';
  return card(
    'SHAP summary',
    `How far each feature moves ${subject}. A dot is a group of rows with like values, and on the right is the mean size of the move. From ${rowsUsed(rows, report)}${ofTrees}.`,
    legend([
      [LOW, 'low values'],
      [HIGH, 'high values'],
      [NEUTRAL, 'a category, or missing'],
    ]),
    picture,
  );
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
  if (report.permutation.features.length === 0)
    return [title, element('p', 'Nothing: it gives every row the same answer.')];
  return [
    title,
    element('div.grid', ...importanceCards(report)),
    element('div.grid', shapCard(report)),
    element('div.grid', dependenceCard(report)),
  ];
}
