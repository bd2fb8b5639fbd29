/** How good a classifier's probabilities are, whatever the threshold. */

import { dot, line, type Markish } from '@observablehq/plot';
import type { ComponentChild } from 'preact';
import { useId, useState } from 'preact/hooks';
import { classColour } from '../../../describe/palette.js';
import type { ReportData } from '../../data.js';
import { Chart, DASHED, FRAME, xAxis, yAxis } from '../chart.js';
import { percent, percentTick } from '../numbers.js';
import { Card, Legend } from '../parts.js';
import { ACCENT } from '../styles.js';

export interface CurveProps {
  readonly report: ReportData;
  /** Where the predictions come from, such as "out of bag". */
  readonly source: string;
}

const diagonal = () => line([0, 1], { x: Number, y: Number, ...DASHED });

/** A chart of one share against another. */
const shares = (across: string, up: string, marks: Markish[]) => ({
  ...FRAME,
  x: { ...xAxis(across, percentTick), domain: [0, 1], grid: true },
  y: { ...yAxis(up, percentTick), domain: [0, 1] },
  marks,
});

export function RocCard({ report: { roc, tree }, source }: CurveProps) {
  if (roc.length === 0) return null;
  const { classes } = tree;
  const areSome = roc.length > 1 && roc.length < classes.length;
  // A class keeps the colour that it has in the tree, unless only some are drawn and two might match.
  const colourOf = (at: number): string => classColour(areSome ? at : roc[at].classIndex);
  const curves = () => roc.map(({ points }, at) => line(points, { stroke: colourOf(at), strokeWidth: 2 }));
  const each = `Each ${areSome ? `of the ${roc.length} commonest classes` : 'class'} against the rest`;
  const subject = roc.length === 1 ? `Finding “${classes[roc[0].classIndex]}”` : each;
  return (
    <Card title="ROC curve" caption={`${subject}, at every threshold; ${source}.`}>
      <Chart
        description="ROC curve"
        optionsFor={() => shares('false positives', 'true positives', [diagonal(), ...curves()])}
      />
      {roc.length > 1 && (
        <Legend entries={roc.map(({ classIndex }, at) => [colourOf(at), classes[classIndex]])} />
      )}
    </Card>
  );
}

/** For a page that can train again: a control that makes the tried threshold the model's. */
export type ThresholdChoice = (threshold: number) => ComponentChild;

export function PrecisionRecallCard({ report, source, choice }: CurveProps & { choice?: ThresholdChoice }) {
  const { precisionRecall: points, label, decision, options, tree } = report;
  const [tried, setThreshold] = useState<number>();
  const canDecide = tree.classes.length === 2 && label === String(options.positive);
  const threshold = tried ?? (canDecide ? decision?.cutOff : null) ?? 0.5;
  const id = useId();
  if (points.length === 0) return null;
  const chosen = points.filter((point) => point.threshold === threshold);
  const place = { x: 'recall', y: 'precision' };
  const marks = () => [
    line([0, 1], { x: Number, y: () => points[0].precision, ...DASHED }),
    line(points, { ...place, stroke: ACCENT, strokeWidth: 2 }),
    dot(chosen, { ...place, fill: ACCENT, r: 5.5 }),
  ];
  const outcome = chosen.map(
    ({ precision, recall }) => `precision ${percent(precision)}, recall ${percent(recall)}`,
  );
  return (
    <Card
      title="Precision and recall"
      caption={`Answering “${label}” wherever its probability reaches a threshold; ${source}. Chance is dashed.`}
    >
      <Chart description="Precision-recall curve" optionsFor={() => shares('recall', 'precision', marks())} />
      <div class="slider">
        <label for={id}>Try a threshold</label>
        <input
          id={id}
          type="range"
          min={0}
          max={1}
          step={0.01}
          value={threshold}
          onInput={({ currentTarget }) => setThreshold(currentTarget.valueAsNumber)}
        />
        <span aria-live="polite">{`At ${threshold.toFixed(2)}: ${outcome[0] ?? 'no row reaches it'}.`}</span>
        {canDecide && choice?.(threshold)}
      </div>
    </Card>
  );
}

export function ReliabilityCard({ report: { reliability, label }, source }: CurveProps) {
  if (reliability.length === 0) return null;
  const marks = () => [
    diagonal(),
    line(reliability, { x: 'predicted', y: 'actual', stroke: ACCENT, strokeWidth: 2, marker: 'dot' }),
  ];
  return (
    <Card
      title="Reliability"
      caption={`How often rows with like probabilities of “${label}” have that class; ${source}. True probabilities lie on the diagonal.`}
    >
      <Chart
        description="Reliability plot"
        optionsFor={() => shares('predicted probability', 'actual share', marks())}
      />
    </Card>
  );
}
