import { counted, printable, quote } from '../../core/words.js';
import { headlineMetrics, metricLabel } from '../../tasks/metrics/headline.js';
import { metricOf } from '../../tasks/metrics/metric.js';
import type { ClassificationScores, Scores } from '../../tasks/scores.js';
import { columns, figure, weight } from './layout.js';
import { bold } from './terminal.js';

/** More classes than this make a matrix wider than a terminal; `--json` has it. */
const WIDEST_CONFUSION = 26;

interface ScoreStyle {
  /** Adds a column, such as over folds. */
  readonly spread?: object;
  /** See `headlineMetrics`. */
  readonly isTilted?: boolean;
}

/** The headline metrics beside the trivial baseline. */
export function scoreLines(title: string, scores: Scores, { spread, isTilted }: ScoreStyle = {}): string[] {
  const answer = 'label' in scores.baseline ? quote(scores.baseline.label) : 'the mean';
  const rows = headlineMetrics(scores, isTilted).map((name) => [
    metricLabel(name, scores),
    figure(metricOf(scores, name)),
    ...(spread ? [figure(metricOf(spread, name))] : []),
    name in scores.baseline ? figure(metricOf(scores.baseline, name)) : '',
  ]);
  const heading = ['', 'model', ...(spread ? ['±'] : []), `always ${answer}`];
  const unanswered =
    scores.unanswered > 0 ? ` (${counted(scores.unanswered, 'more row')} had no answer)` : '';
  const caption =
    bold(printable(`${title} on ${counted(scores.rows, 'row')}${scores.weighted ? ', weighted' : ''}`)) +
    unanswered;
  return scores.rows > 0 ? [caption, ...columns([heading, ...rows])] : [caption];
}

function perClassLines({ perClass, positive }: ClassificationScores): string[] {
  const rows = perClass.map(({ label, support, precision, recall, f1, auc }) => [
    label === positive ? `${label} (positive)` : String(label),
    weight(support),
    ...[precision, recall, f1, auc].map(figure),
  ]);
  return columns([['class', 'rows', 'precision', 'recall', 'F1', 'AUC'], ...rows]);
}

function confusionLines({ classes, confusion }: ClassificationScores): string[] {
  if (!confusion || classes.length > WIDEST_CONFUSION) return [];
  const labels = classes.map(String);
  const rows = confusion.map((counts, k) => [labels[k], ...counts.map(weight)]);
  return columns([['actual \\ predicted', ...labels], ...rows]);
}

/** The blocks that follow a classifier's headline metrics. */
export function classBlocks(scores: Scores): string[][] {
  return scores.task === 'classification' ? [perClassLines(scores), confusionLines(scores)] : [];
}
