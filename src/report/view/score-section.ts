import { areaY, dot, gridY, line, rectY, ruleX, ruleY } from '@observablehq/plot';
import { counted } from '../../core/words.js';
import type { ClassificationScores, Metric, Scores } from '../../model/scores.js';
import type { ReportData, Residuals } from '../data.js';
import { axis, chart, percentTick, tick } from './chart.js';
import { type Child, card, element, figure, legend, painted, percent, table, weight } from './dom.js';
import { ACCENT, classColour, NEUTRAL } from './styles.js';

const METRICS = {
  classification: [
    ['accuracy', 'Accuracy', percent],
    ['balancedAccuracy', 'Balanced accuracy', percent],
    ['auc', 'AUC', figure],
    ['logLoss', 'Log loss', figure],
  ],
  regression: [
    ['rmse', 'RMSE', figure],
    ['mae', 'MAE', figure],
    ['r2', 'R²', figure],
    ['rmsle', 'RMSLE', figure],
  ],
} as const;

const MOST_CLASS_LINES = 30;
const FRAME = { height: 270, marginLeft: 56, marginBottom: 38, marginTop: 8, marginRight: 16 };
const DASHED = { stroke: NEUTRAL, strokeDasharray: '3 4' };

/** `beside` is a second set of scores, under its name. */
function tiles(scores: Scores, beside: readonly [name: string, scores: Scores] | null): HTMLElement {
  const metricOf = (from: object, key: string): Metric => (from as Record<string, Metric>)[key];
  const tile = ([key, name, format]: (typeof METRICS)[Scores['task']][number]): HTMLElement =>
    element(
      'div.tile',
      element('span', name),
      element('strong', format(metricOf(scores, key))),
      element('small', `baseline ${format(metricOf(scores.baseline, key))}`),
      beside && element('small', `${beside[0]} ${format(metricOf(beside[1], key))}`),
    );
  return element('div.tiles', ...METRICS[scores.task].map(tile));
}

function confusionMatrix({ classes, confusion, perClass }: ClassificationScores): Child {
  if (!confusion) return null;
  const cell = (count: number, actual: number, predicted: number): HTMLElement => {
    const strength = count === 0 ? 0 : 8 + (62 * count) / perClass[actual].support;
    const colour = actual === predicted ? ACCENT : classColour(1);
    const background = `color-mix(in srgb, ${colour} ${strength}%, transparent)`;
    return painted(element('span', count === 0 ? '·' : weight(count)), { background });
  };
  const rows = confusion.map((counts, actual) => [
    String(classes[actual]),
    ...counts.map((count, predicted) => cell(count, actual, predicted)),
  ]);
  const matrix = table([['', ...classes.map(String)], ...rows]);
  matrix.classList.add('matrix', ...(classes.length > 5 ? ['dense'] : []));
  return matrix;
}

function classesCard(scores: ClassificationScores, source: string): HTMLElement {
  const { perClass, confusion } = scores;
  const isCut = perClass.length > MOST_CLASS_LINES;
  const listed = isCut
    ? perClass.toSorted((a, b) => b.support - a.support).slice(0, MOST_CLASS_LINES)
    : perClass;
  const lines = listed.map(({ label, support, precision, recall, f1 }) => [
    String(label),
    weight(support),
    ...[precision, recall, f1].map(percent),
  ]);
  return card(
    confusion ? 'Confusion matrix' : 'Classes',
    confusion
      ? `Actual classes down, predicted across; ${source}.`
      : `The ${listed.length} commonest of ${perClass.length}; ${source}.`,
    confusionMatrix(scores),
    table([['class', 'rows', 'precision', 'recall', 'F1'], ...lines]),
  );
}

function rocCard({ roc, tree: { classes } }: ReportData, source: string): Child {
  if (roc.length === 0) return null;
  const rate = (label: string) => ({ ...axis(label, percentTick), domain: [0, 1], grid: true });
  const curves = roc.map(({ classIndex, points }) =>
    line(points, { stroke: classColour(classIndex), strokeWidth: 2 }),
  );
  const picture = chart('ROC curve', () => ({
    ...FRAME,
    x: rate('false positives'),
    y: rate('true positives'),
    marks: [line([0, 1], { x: Number, y: Number, ...DASHED }), ...curves],
  }));
  const subject =
    roc.length === 1 ? `Finding “${classes[roc[0].classIndex]}”` : 'Each class against the rest';
  const key = legend(roc.map(({ classIndex }) => [classColour(classIndex), classes[classIndex]]));
  return card('ROC curve', `${subject}, at every threshold; ${source}.`, picture, roc.length > 1 && key);
}

function residualCards({ bands, histogram }: Residuals, isDate: boolean, source: string): Child[] {
  const scale = (label: string) => (isDate ? ({ label, type: 'utc', ticks: 4 } as const) : axis(label));
  const fit = chart('Actual against predicted', () => ({
    ...FRAME,
    x: scale('predicted'),
    y: { ...scale('actual'), grid: true },
    marks: [
      areaY(bands, { x: 'predicted', y1: 'low', y2: 'high', fill: ACCENT, fillOpacity: 0.15 }),
      line(bands, { x: 'predicted', y: 'predicted', ...DASHED }),
      dot(bands, { x: 'predicted', y: 'actual', fill: ACCENT, r: 3.5 }),
    ],
  }));
  const errors = chart('Histogram of residuals', (width) => ({
    ...FRAME,
    x: { ...axis(`actual − predicted${isDate ? ', in milliseconds' : ''}`), ticks: width / 90 },
    y: axis('rows'),
    marks: [
      gridY(),
      rectY(histogram, { x1: 'from', x2: 'to', y: 'rows', fill: ACCENT, insetLeft: 1 }),
      ruleY([0]),
      ruleX([0], DASHED),
    ],
  }));
  return [
    bands.length > 0 &&
      card(
        'Actual against predicted',
        `Means of rows with like predictions, ± one standard deviation; ${source}.`,
        fit,
      ),
    card('Residuals', `The end bars include the tails; ${source}.`, errors),
  ];
}

function outOfBagCard({ outOfBagCurve: curve, scores: { task } }: ReportData): Child {
  if (curve.length < 2) return null;
  const picture = chart('Out-of-bag error by number of trees', () => ({
    ...FRAME,
    height: 200,
    x: { ...axis('trees'), domain: [0, curve[curve.length - 1].trees] },
    y: {
      ...(task === 'regression' ? axis('RMSE', tick) : axis('wrong', percentTick)),
      grid: true,
      nice: true,
    },
    marks: [line(curve, { x: 'trees', y: 'error', stroke: ACCENT, strokeWidth: 2, marker: 'dot' })],
  }));
  return card(
    'Out-of-bag error by number of trees',
    'Where the curve is flat, more trees will not help.',
    picture,
  );
}

function caution({ isTrainingData, outOfBag }: ReportData): Child {
  const cure = outOfBag
    ? 'So the report leads with out-of-bag scores, in which a row is judged only by the trees that did not see it.'
    : 'For honest scores, make the report with other rows, or cross-validate.';
  const fact = element('strong', 'This is the training data. ');
  return (
    isTrainingData && element('p.caution', fact, `Scores on rows that a model has seen flatter it. ${cure}`)
  );
}

export function scoreSection(report: ReportData, heading: (text: string) => HTMLElement): Child[] {
  const { isTrainingData, outOfBag, residuals } = report;
  const leadsOutOfBag = isTrainingData && outOfBag !== null;
  const scores = leadsOutOfBag ? outOfBag : report.scores;
  const given = isTrainingData ? 'on the training rows, which flatter the model' : 'on the given rows';
  const sourceOf = (isOutOfBag: boolean): string => (isOutOfBag ? 'out of bag' : given);
  const curveSource = sourceOf(report.curvesAreOutOfBag);
  const always = scores.task === 'regression' ? 'the mean' : `“${scores.baseline.label}”`;
  const cards =
    scores.task === 'classification'
      ? [classesCard(scores, sourceOf(leadsOutOfBag)), rocCard(report, curveSource)]
      : residualCards(residuals as Residuals, report.targetType === 'date', curveSource);
  return [
    caution(report),
    heading(leadsOutOfBag ? 'Out-of-bag scores' : isTrainingData ? 'Scores on the training data' : 'Scores'),
    element('p', `On ${counted(scores.rows, 'row')}. The baseline always answers ${always}.`),
    tiles(scores, leadsOutOfBag ? ['training', report.scores] : outOfBag && ['out of bag', outOfBag]),
    element('div.grid', ...cards),
    element('div.grid', outOfBagCard(report)),
  ];
}
