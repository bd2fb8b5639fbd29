import { dot, line, type PlotOptions, ruleY } from '@observablehq/plot';
import type { Dependence, ReportData } from '../../data.js';
import { Chart, DATES, namedLines, xAxis } from '../chart.js';
import { Card } from '../parts.js';
import { ACCENT } from '../styles.js';
import { rowsUsed, unitsOf } from '../wording.js';

function panelOptions({ type, points }: Dependence, output: object, width: number): PlotOptions {
  if (type !== 'categorical') {
    return {
      height: 156,
      marginTop: 8,
      marginBottom: 30,
      marginLeft: 46,
      x: { ...xAxis(null), ticks: 4, ...(type === 'date' && { ...DATES, ticks: 3 }) },
      y: { ...output, ticks: 4, grid: true },
      marks: [line(points, { x: 'value', y: 'average', stroke: ACCENT, strokeWidth: 2, marker: 'dot' })],
    };
  }
  const names = points.map(({ value }) => String(value));
  const { frame, middles, nameMark } = namedLines(names, width, Math.max(16, 118 / names.length));
  return {
    ...frame,
    x: { ...output, ticks: 3, grid: true },
    marks: [
      ruleY(middles, { strokeOpacity: 0.12 }),
      dot(points, { x: 'average', y: middles, fill: ACCENT, r: 4.5 }),
      nameMark,
    ],
  };
}

export function DependenceCard({ report }: { report: ReportData }) {
  const { features, rows } = report.dependence;
  if (features.length === 0) return null;
  const { subject, tickFormat } = unitsOf(report);
  const averages = features.flatMap(({ points }) => points.map(({ average }) => average));
  // One scale for all, so that a weak feature looks weak.
  const domain = [Math.min(...averages), Math.max(...averages)];
  const output = { ...xAxis(null, tickFormat), ...(report.targetType === 'date' && DATES), domain, inset: 6 };
  return (
    <Card
      title="Partial dependence"
      caption={`The average of ${subject} when one feature is set to each value in turn, over ${rowsUsed(rows, report)}.`}
      isWide
    >
      <div class="panels">
        {features.map((dependence) => (
          <div>
            <b>{dependence.feature}</b>
            <Chart
              description={`Partial dependence on ${dependence.feature}`}
              optionsFor={(width) => panelOptions(dependence, output, width)}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}
