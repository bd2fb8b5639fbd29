import type { ComponentChild } from 'preact';
import { grouped } from '../../../core/words.js';
import type { ReportData } from '../../data.js';
import { percent } from '../numbers.js';
import { Card, Heading } from '../parts.js';
import { rowsUsed, unitsOf } from '../wording.js';
import { DependenceCard } from './dependence-card.js';
import { ImportanceBars, MOST_BARS } from './importance-bars.js';
import { ShapCard } from './shap-card.js';

function ImportanceCards({ report }: { report: ReportData }) {
  const { importance, permutation, label, isTrainingData } = report;
  const cut =
    importance.length > MOST_BARS ? ` The first ${MOST_BARS} of ${grouped(importance.length)} features.` : '';
  const loss = label === null ? 'The rise in RMSE' : 'The fall in accuracy';
  const caveat = isTrainingData ? ' On training rows this counts what the model only memorised.' : '';
  return (
    <div class="grid">
      <Card
        title="Impurity importance"
        caption={`Each feature's share of what the splits gained. It favours features with many values.${cut}`}
      >
        <ImportanceBars features={importance} format={percent} />
      </Card>
      {permutation.features.length > 0 && (
        <Card
          title="Permutation importance"
          caption={`${loss} when a feature is shuffled, on ${rowsUsed(permutation.rows, report)}.${caveat}`}
        >
          <ImportanceBars features={permutation.features} format={unitsOf(report).format} />
        </Card>
      )}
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
    {report.importance.every(({ importance }) => importance === 0) ? (
      <p>Nothing: it gives every row the same answer.</p>
    ) : (
      <>
        <ImportanceCards report={report} />
        {classChoice}
        <div class="grid">
          <ShapCard report={report} />
          <DependenceCard report={report} />
        </div>
      </>
    )}
  </>
);
