import type { ComponentChild } from 'preact';
import { sum } from '../../../core/arrays.js';
import { grouped } from '../../../core/words.js';
import type { ReportData } from '../../data.js';
import { figure, percent } from '../numbers.js';
import { Card, Heading } from '../parts.js';
import { rowsUsed, unitsOf } from '../wording.js';
import { DependenceCard } from './dependence-card.js';
import { ImportanceBars, MOST_BARS } from './importance-bars.js';
import { ShapCard } from './shap-card.js';

function methodOf(report: ReportData): string {
  const { importance, permutation, label, isTrainingData } = report;
  if (!permutation) {
    const isSlight = sum(importance.map((share) => share.importance)) < 0.99;
    const slight = isSlight ? ' The shares fall short of 100%, as the gain is small for so few rows.' : '';
    return `Each feature's share of what the splits gain on rows that their trees left out. Noise earns about 0.${slight}`;
  }
  const loss = label === null ? 'RMSE' : 'the Brier score';
  const honesty = permutation.isHeldOut
    ? ' Each is answered by trees that did not learn from it.'
    : isTrainingData
      ? ' On training rows this also counts what the model only memorised.'
      : '';
  return `The rise in ${loss} when a feature is shuffled, on ${rowsUsed(permutation.rows, report)}.${honesty}`;
}

function ImportanceCard({ report }: { report: ReportData }) {
  const { importance, permutation, label, featureCount } = report;
  const shown = Math.min(MOST_BARS, importance.length);
  const cut = shown < featureCount ? ` The first ${shown} of ${grouped(featureCount)} features.` : '';
  const format = !permutation ? percent : label === null ? unitsOf(report).format : figure;
  return (
    <div class="grid">
      <Card title="Importance" caption={methodOf(report) + cut}>
        <ImportanceBars features={importance} format={format} />
      </Card>
    </div>
  );
}

interface SectionProps {
  readonly report: ReportData;
  readonly level: number;
  readonly classChoice?: ComponentChild;
}

export const ReasonSection = ({ report, level, classChoice }: SectionProps) => (
  <>
    <Heading level={level} class="heading">
      What the model relies on
    </Heading>
    {report.shap.features.every(({ meanAbsolute }) => meanAbsolute === 0) ? (
      <p>Nothing: it gives every row the same answer.</p>
    ) : (
      <>
        <ImportanceCard report={report} />
        {classChoice}
        <div class="grid">
          <ShapCard report={report} />
          <DependenceCard report={report} />
        </div>
      </>
    )}
  </>
);
