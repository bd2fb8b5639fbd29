import type { Scores } from '../../index.js';
import { element } from '../../report/view/dom.js';
import { figure, percent } from '../../report/view/numbers.js';

const score = (name: string, value: string, beside: string): HTMLElement =>
  element('div', element('span', name), element('strong.large', value), element('small', beside));

/** The two scores to read first, each beside what no learning at all would get. */
export function headlineScores(scores: Scores): HTMLElement {
  if (scores.task === 'regression') {
    return element(
      'div.scores',
      score('Mean error', figure(scores.mae), `${figure(scores.baseline.mae)} by always answering the mean`),
      score('R²', figure(scores.r2), '0 for the mean, 1 for no error'),
    );
  }
  const { accuracy, auc, baseline } = scores;
  return element(
    'div.scores',
    score(
      'Accuracy',
      percent(accuracy),
      `${percent(baseline.accuracy)} by always answering “${baseline.label}”`,
    ),
    score('AUC', figure(auc), '0.5 by chance, 1 at best'),
  );
}
