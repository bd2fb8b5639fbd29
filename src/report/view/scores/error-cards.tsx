import { areaY, dot, line, rectY, ruleX, ruleY } from '@observablehq/plot';
import type { ReportData } from '../../data.js';
import { Chart, DASHED, DATES, FRAME, xAxis, yAxis } from '../chart.js';
import { Card } from '../parts.js';
import { ACCENT } from '../styles.js';
import { unitsOf } from '../wording.js';
import type { CurveProps } from './probability-cards.js';

export function ResidualCards({ report, source }: CurveProps) {
  if (!report.residuals) return null;
  const { bands, histogram } = report.residuals;
  const { unit, titled } = unitsOf(report);
  const scale = report.targetType === 'date' && DATES;
  const fit = () => ({
    ...FRAME,
    x: { ...xAxis('predicted'), ...scale },
    y: { ...yAxis('actual'), ...scale },
    marks: [
      areaY(bands, { x: 'predicted', y1: 'low', y2: 'high', fill: ACCENT, fillOpacity: 0.15 }),
      line(bands, { x: 'predicted', y: 'predicted', ...DASHED }),
      dot(bands, { x: 'predicted', y: 'actual', fill: ACCENT, r: 3.5 }),
    ],
  });
  const bins = histogram.map(({ from, to, rows }) => ({ from: from / unit, to: to / unit, rows }));
  const errors = (width: number) => ({
    ...FRAME,
    x: { ...xAxis(titled('actual − predicted')), ticks: width / 90 },
    y: yAxis('rows'),
    marks: [
      rectY(bins, { x1: 'from', x2: 'to', y: 'rows', fill: ACCENT, insetLeft: 1 }),
      ruleY([0]),
      ruleX([0], DASHED),
    ],
  });
  return (
    <>
      {bands.length > 0 && (
        <Card
          title="Actual against predicted"
          caption={`Means of rows with like predictions, ± one standard deviation; ${source}.`}
        >
          <Chart description="Actual against predicted" optionsFor={fit} />
        </Card>
      )}
      <Card title="Residuals" caption={`The end bars include the tails; ${source}.`}>
        <Chart description="Histogram of residuals" optionsFor={errors} />
      </Card>
    </>
  );
}

export function OutOfBagCard({ report }: { report: ReportData }) {
  const curve = report.outOfBagCurve;
  if (curve.length < 2) return null;
  const { unit, titled, tickFormat } = unitsOf(report);
  const title = 'Out-of-bag error by number of trees';
  const options = () => ({
    ...FRAME,
    height: 220,
    x: { ...xAxis('trees'), domain: [0, curve[curve.length - 1].trees] },
    y: { ...yAxis(titled(report.label === null ? 'RMSE' : 'wrong'), tickFormat), nice: true },
    marks: [
      line(curve, {
        x: 'trees',
        y: ({ error }) => error / unit,
        stroke: ACCENT,
        strokeWidth: 2,
        marker: 'dot',
      }),
    ],
  });
  return (
    <Card title={title} caption="Where the curve is flat, more trees will not help." isWide>
      <Chart description={title} optionsFor={options} />
    </Card>
  );
}
