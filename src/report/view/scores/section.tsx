import { counted } from '../../../core/words.js';
import { latestText } from '../../../describe/model-text.js';
import { headlineMetrics, metricLabel } from '../../../tasks/metrics/headline.js';
import { METRICS, type MetricName, metricOf } from '../../../tasks/metrics/metric.js';
import type { ReportData } from '../../data.js';
import { figure, percent } from '../numbers.js';
import { Heading } from '../parts.js';
import { capitalised, differenceIn, rowsUsed } from '../wording.js';
import { ClassCards } from './class-cards.js';
import { OutOfBagCard, ResidualCards } from './error-cards.js';
import { PrecisionRecallCard, ReliabilityCard, RocCard, type ThresholdChoice } from './probability-cards.js';

const FLATTERING = 'on the training rows, which flatter the model';

/** The most honest scores that the report has, how to speak of them, and the second set to show beside them. */
function leadOf({ isTrainingData, scores, outOfBag, crossValidation }: ReportData) {
  if (!isTrainingData) {
    const beside = outOfBag && { name: 'out of bag', scores: outOfBag };
    return { scores, title: 'Scores', source: 'on the given rows', beside, advice: '' };
  }
  const beside = { name: 'training', scores };
  if (outOfBag) {
    const advice =
      'So the report leads with out-of-bag scores, in which a row is judged only by the trees that did not see it.';
    return { scores: outOfBag, title: 'Out-of-bag scores', source: 'out of bag', beside, advice };
  }
  if (crossValidation) {
    const advice = `So the report leads with ${crossValidation.folds}-fold cross-validation, in which a row is judged by a model trained without it.`;
    const words = { title: 'Cross-validated scores', source: 'cross-validated', advice };
    return { scores: crossValidation.scores, beside, ...words };
  }
  const advice = 'For honest scores, make the report with other rows, or cross-validate.';
  return { scores, title: 'Scores on the training data', source: FLATTERING, beside: null, advice };
}

export function ScoreSection({
  report,
  level,
  thresholdChoice,
}: {
  report: ReportData;
  level: number;
  thresholdChoice?: ThresholdChoice;
}) {
  const { scores, title, source, beside, advice } = leadOf(report);
  // Training rows in another order have the out-of-bag scores, but cannot be put back in their bags.
  const lacksBags = report.isTrainingData && report.outOfBag && !report.curvesAreOutOfBag;
  const curves = { report, source: lacksBags ? FLATTERING : source };
  const always = scores.task === 'regression' ? 'the mean' : `“${scores.baseline.label}”`;
  const { weightColumn } = report.options;
  const { latest } = report;
  const isSampled = report.scores.rows < report.rows;
  function tile(name: MetricName) {
    const { unit } = METRICS[name];
    const format = unit === 'share' ? percent : unit === 'target' ? differenceIn(report.targetType) : figure;
    return (
      <div class="tile">
        <span>{capitalised(metricLabel(name, scores))}</span>
        <strong>{format(metricOf(scores, name))}</strong>
        {name in scores.baseline && <small>baseline {format(metricOf(scores.baseline, name))}</small>}
        {latest && <small>latest fifth {format(metricOf(latest.scores, name) ?? null)}</small>}
        {beside && <small>{`${beside.name} ${format(metricOf(beside.scores, name) ?? null)}`}</small>}
      </div>
    );
  }
  return (
    <>
      {report.isTrainingData && (
        <p class="caution">
          <strong>This is the training data. </strong>
          Scores on rows that a model has seen flatter it. {advice}
        </p>
      )}
      <Heading level={level} class="heading">
        {title}
      </Heading>
      <p>
        {`On ${counted(scores.rows, 'row')}. The baseline always answers ${always}.`}
        {report.decision && ` The model answers ${report.decision.text}.`}
        {weightColumn !== undefined &&
          (scores.weighted
            ? ` In scores and curves, each row counts as much as its “${weightColumn}”.`
            : ` The data has no weights in “${weightColumn}”, so each row counts once.`)}
        {isSampled && ` Training scores are on ${rowsUsed(report.scores.rows, report)}.`}
      </p>
      {latest && (
        <p>
          <strong>The latest fifth </strong>
          {`(${counted(latest.scores.rows, 'row')}) shows how the model may do on dates to come. ${latestText(latest, report.treeCount)}`}
        </p>
      )}
      <div class="tiles">{headlineMetrics(scores, report.decision !== null).map(tile)}</div>
      <div class="grid">
        {scores.task === 'classification' && <ClassCards scores={scores} source={source} />}
        <RocCard {...curves} />
        <PrecisionRecallCard {...curves} choice={thresholdChoice} />
        <ReliabilityCard {...curves} />
        <ResidualCards {...curves} />
        <OutOfBagCard report={report} />
      </div>
    </>
  );
}
