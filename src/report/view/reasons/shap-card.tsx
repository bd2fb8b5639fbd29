import { dot, type PlotOptions, ruleX, ruleY, text } from '@observablehq/plot';
import { clipped, counted } from '../../../core/words.js';
import type { ReportData, ShapGroup } from '../../data.js';
import { Chart, namedLines, textWidth, xAxis } from '../chart.js';
import { Card, Legend } from '../parts.js';
import { ACCENT, HIGH, LOW } from '../styles.js';
import { rowsUsed, unitsOf } from '../wording.js';

const INSET = 28;
const PITCH = 40;
const LONGEST_LABEL = 14;
/** In pixels: dots closer than this look like one. */
const DOT_WIDTH = 12;

const labelOf = ({ name }: ShapGroup): string => clipped(name, LONGEST_LABEL);

/** The categories that have room for a label, largest first. None is named where it touches a larger dot. */
function labelledGroups(groups: readonly ShapGroup[], pixelsPerUnit: number): ShapGroup[] {
  const labelled: ShapGroup[] = [];
  for (const group of groups.filter(({ rank }) => rank === null).sort((a, b) => b.rows - a.rows)) {
    const distance = (other: ShapGroup): number => Math.abs(other.mean - group.mean) * pixelsPerUnit;
    const isHidden = groups.some((other) => other.rows > group.rows && distance(other) < DOT_WIDTH);
    const isClear = (other: ShapGroup): boolean =>
      distance(other) > (textWidth(labelOf(group)) + textWidth(labelOf(other))) / 2 + 4;
    if (!isHidden && labelled.every(isClear)) labelled.push(group);
  }
  return labelled;
}

const colourOf = ({ rank }: ShapGroup): string =>
  rank === null ? ACCENT : `color-mix(in oklab, ${HIGH} ${Math.round(100 * rank)}%, ${LOW})`;

function chartOptions(report: ReportData, width: number): PlotOptions {
  const { features, rows } = report.shap;
  const { format, tickFormat, unit, titled } = unitsOf(report);
  const names = features.map(({ feature }) => feature);
  const { frame, middles, nameMark } = namedLines(names, width, PITCH);
  const sizes = features.map(({ meanAbsolute }) => `±${format(meanAbsolute)}`);
  const marginRight = 14 + Math.max(...sizes.map(textWidth));
  const room = width - frame.marginLeft - marginRight - 2 * INSET;
  const placed = (chosen: (groups: readonly ShapGroup[]) => readonly ShapGroup[]) =>
    features.flatMap(({ feature, groups }, at) =>
      chosen(groups).map((group) => ({ ...group, feature, x: group.mean / unit, y: middles[at] })),
    );
  const dots = placed((groups) => groups);
  const means = dots.map(({ mean }) => mean);
  const span = Math.max(0, ...means) - Math.min(0, ...means);
  const labels = placed((groups) => labelledGroups(groups, room / span));
  const title = ({ feature, name, mean, rows }: (typeof dots)[number]): string =>
    `${feature}: ${name}\n${format(mean)} over ${counted(rows, 'row')}`;
  return {
    ...frame,
    marginRight,
    x: { ...xAxis(titled('mean SHAP value'), tickFormat), inset: INSET, ticks: Math.max(3, room / 80) },
    r: { domain: [0, rows], range: [2.5, 9] },
    color: { type: 'identity' },
    marks: [
      ruleY(middles, { strokeOpacity: 0.12 }),
      ruleX([0], { strokeOpacity: 0.3 }),
      dot(dots, { x: 'x', y: 'y', r: 'rows', fill: colourOf, fillOpacity: 0.85, title }),
      text(labels, { x: 'x', y: 'y', text: labelOf, dy: -14, fontSize: 10.5 }),
      text(sizes, { y: middles, frameAnchor: 'right', textAnchor: 'end', dx: marginRight }),
      nameMark,
    ],
  };
}

export function ShapCard({ report }: { report: ReportData }) {
  const { features, rows, trees } = report.shap;
  if (features.every(({ groups }) => groups.length === 0)) return null;
  const ofTrees = trees < report.treeCount ? ` and ${trees} of the ${report.treeCount} trees` : '';
  return (
    <Card
      title="SHAP summary"
      caption={`How far each feature moves ${unitsOf(report).subject}. A dot is a group of rows with like values, and on the right is the mean size of the move. From ${rowsUsed(rows, report)}${ofTrees}.`}
      isWide
    >
      <Legend
        entries={[
          [LOW, 'low values'],
          [HIGH, 'high values'],
          [ACCENT, 'a category, or missing'],
        ]}
      />
      <Chart description="SHAP summary" optionsFor={(width) => chartOptions(report, width)} />
    </Card>
  );
}
