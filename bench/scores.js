const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;

/** Every library's answers are scored here, by the same code. */
export const SCORES = {
  accuracy: (truth, answers) => mean(answers.map((answer, row) => Number(answer === truth[row]))),
  rmse: (truth, answers) => Math.sqrt(mean(answers.map((answer, row) => (answer - truth[row]) ** 2))),
  auc(truth, chances) {
    const groups = new Map();
    for (const [row, chance] of chances.entries()) {
      if (!groups.has(chance)) groups.set(chance, [0, 0]);
      groups.get(chance)[truth[row]]++;
    }
    let negativesBelow = 0;
    let wins = 0;
    for (const [, [negatives, positives]] of [...groups].sort(([a], [b]) => a - b)) {
      wins += positives * (negativesBelow + negatives / 2);
      negativesBelow += negatives;
    }
    return wins / (negativesBelow * (truth.length - negativesBelow));
  },
};

export const plainMetric = ({ task }) => (task === 'regression' ? 'rmse' : 'accuracy');

/** AUC for two classes, where accuracy hides most differences. */
export function sharpMetric(matrix) {
  return matrix.values.get(matrix.target)?.length === 2 ? 'auc' : plainMetric(matrix);
}

export const scoreAnswers = (matrix, metric, answers) => SCORES[metric](matrix.test[matrix.target], answers);
