import type { Scores } from '../../../index.js';
import { figure, percent } from '../../../report/view/numbers.js';
import { differenceIn } from '../../../report/view/wording.js';
import { headlineMetrics } from '../../../tasks/metrics/headline.js';
import type { ModelSummary } from '../../engine/held-model.js';

type Headline = [name: string, value: string, beside: string];
type Judged = Pick<ModelSummary, 'target' | 'decision'>;

function headlines(scores: Scores, { target, decision }: Judged): Headline[] {
  if (scores.task === 'regression') {
    const error = differenceIn(target.type);
    return [
      ['Mean error', error(scores.mae), `${error(scores.baseline.mae)} by always answering the mean`],
      ['R²', figure(scores.r2), '0 for the mean, 1 for no error'],
    ];
  }
  const { accuracy, auc, baseline } = scores;
  const about = scores.positive === null ? 'a class' : `“${scores.positive}”`;
  const isShown = headlineMetrics(scores, decision !== undefined).includes('recall');
  const ofRareClass: Headline[] = [
    ['Precision', percent(scores.precision), `of the answers of ${about} are right`],
    ['Recall', percent(scores.recall), `of the rows of ${about} are found`],
  ];
  return [
    ['Accuracy', percent(accuracy), `${percent(baseline.accuracy)} by always answering “${baseline.label}”`],
    ['AUC', figure(auc), '0.5 by chance, 1 at best'],
    ...(isShown ? ofRareClass : []),
  ];
}

/** The scores to read first, each beside what no learning at all would get. `how` says on which rows. */
export const HeadlineScores = ({ scores, model, how }: { scores: Scores; model: Judged; how: string }) => (
  <>
    <p class="scores-source">
      <small>{how + (scores.weighted ? ' Rows count by their weights.' : '')}</small>
    </p>
    <div class="scores">
      {headlines(scores, model).map(([name, value, beside]) => (
        <div>
          <span>{name}</span>
          <strong class="large">{value}</strong>
          <small>{beside}</small>
        </div>
      ))}
    </div>
  </>
);
