import type { Feature, Scores } from '../../../index.js';
import { figure, percent } from '../../../report/view/numbers.js';
import { differenceIn } from '../../../report/view/wording.js';

function headlines(scores: Scores, { type }: Feature): [name: string, value: string, beside: string][] {
  if (scores.task === 'regression') {
    const error = differenceIn(type);
    return [
      ['Mean error', error(scores.mae), `${error(scores.baseline.mae)} by always answering the mean`],
      ['R²', figure(scores.r2), '0 for the mean, 1 for no error'],
    ];
  }
  const { accuracy, auc, baseline } = scores;
  return [
    ['Accuracy', percent(accuracy), `${percent(baseline.accuracy)} by always answering “${baseline.label}”`],
    ['AUC', figure(auc), '0.5 by chance, 1 at best'],
  ];
}

/** The two scores to read first, each beside what no learning at all would get. `how` says on which rows. */
export const HeadlineScores = ({ scores, target, how }: { scores: Scores; target: Feature; how: string }) => (
  <>
    <div class="scores">
      {headlines(scores, target).map(([name, value, beside]) => (
        <div>
          <span>{name}</span>
          <strong class="large">{value}</strong>
          <small>{beside}</small>
        </div>
      ))}
    </div>
    <p>
      <small>{how}</small>
    </p>
  </>
);
