import { dot, ruleX, ruleY, text } from '@observablehq/plot';
import { counted } from '../../core/words.js';
import type { ReportData, ShapGroup, ShapSummary } from '../data.js';
import { axis, chart, NARROW, namedLines, position, shortened, textWidth } from './chart.js';
import { type Child, card, legend } from './dom.js';
import { ACCENT, HIGH, LOW } from './styles.js';
import { rowsUsed, unitsOf } from './wording.js';

const SHAP_INSET = 28;

/** The names of categories and gaps, where they have room; those at either end come first. */
function groupLabels(features: ShapSummary['features'], pixelsPerUnit: number) {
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

/** Names beside their lines or, where the chart is narrow, above them. */
function shapLayout(names: readonly string[], sizes: readonly string[], width: number) {
  const sizeWidth = 14 + Math.max(...sizes.map(textWidth));
  const atEnd = { y: position, frameAnchor: 'right', textAnchor: 'end' } as const;
  if (width >= NARROW) {
    const frame = { ...namedLines(names, width, 36), marginRight: sizeWidth };
    return { frame, labels: [text(sizes, { ...atEnd, dx: sizeWidth })] };
  }
  const lines = namedLines(names, width, 68);
  const fitted = names.map((name) => shortened(name, 0.85 * (width - sizeWidth)));
  return {
    frame: { ...lines, marginTop: 4, marginLeft: 0, marginRight: 0, y: { ...lines.y, axis: null } },
    labels: [
      text(fitted, { y: position, frameAnchor: 'left', fontWeight: 600, dy: -28 }),
      text(sizes, { ...atEnd, dy: -28 }),
    ],
  };
}

function shapChart(
  { features, rows }: ShapSummary,
  { format, tickFormat }: ReturnType<typeof unitsOf>,
): HTMLElement {
  const dots = features.flatMap(({ feature, groups }, y) =>
    groups.map((group) => ({ ...group, feature, y })),
  );
  const means = dots.map(({ mean }) => mean);
  const span = Math.max(0, ...means) - Math.min(0, ...means);
  const names = features.map(({ feature }) => feature);
  const sizes = features.map(({ meanAbsolute }) => `±${format(meanAbsolute)}`);
  const fill = ({ rank }: ShapGroup): string =>
    rank === null ? ACCENT : `color-mix(in oklab, ${HIGH} ${Math.round(100 * rank)}%, ${LOW})`;
  const title = ({ feature, name, mean, rows }: (typeof dots)[number]): string =>
    `${feature}: ${name}\n${format(mean)} over ${counted(rows, 'row')}`;
  return chart('SHAP summary', (width) => {
    const { frame, labels } = shapLayout(names, sizes, width);
    const room = width - (frame.marginLeft ?? 0) - frame.marginRight - 2 * SHAP_INSET;
    return {
      ...frame,
      x: { ...axis('mean SHAP value', tickFormat), inset: SHAP_INSET, ticks: Math.max(3, room / 80) },
      r: { domain: [0, rows], range: [2.5, 9] },
      color: { type: 'identity' },
      marks: [
        ruleY(features, { y: position, strokeOpacity: 0.12 }),
        ruleX([0], { strokeOpacity: 0.3 }),
        dot(dots, { x: 'mean', y: 'y', r: 'rows', fill, fillOpacity: 0.85, title }),
        text(groupLabels(features, room / span), { x: 'x', y: 'y', text: 'name', dy: -14, fontSize: 10.5 }),
        ...labels,
      ],
    };
  });
}

export function shapCard(report: ReportData): Child {
  const { features, rows, trees } = report.shap;
  if (features.every(({ groups }) => groups.length === 0)) return null;
  const units = unitsOf(report);
  const ofTrees = trees < report.treeCount ? ` and ${trees} of the ${report.treeCount} trees` : '';
  return card(
    'SHAP summary',
    `How far each feature moves ${units.subject}. A dot is a group of rows with like values, and on the right is the mean size of the move. From ${rowsUsed(rows, report)}${ofTrees}.`,
    legend([
      [LOW, 'low values'],
      [HIGH, 'high values'],
      [ACCENT, 'a category, or missing'],
    ]),
    shapChart(report.shap, units),
  );
}
