import { areaY, dot, gridY, line, rectY, ruleX, ruleY } from '@observablehq/plot';
import { counted } from '../../core/words.js';
import { metricOf } from '../../tasks/metrics/metric.js';
import type { ClassificationScores, Scores } from '../../tasks/scores.js';
import type { ReportData, Residuals } from '../data.js';
import { axis, chart, percentTick } from './chart.js';
import { type Child, card, element, legend, painted, table } from './dom.js';
import { figure, percent, weight } from './numbers.js';
import { ACCENT, classColour, NEUTRAL } from './styles.js';
import { rowsUsed, unitsOf } from './wording.js';

/** Those with no format are in the target's unit. */
const METRICS = {
  classification: [
    ['accuracy', 'Accuracy', percent],
    ['balancedAccuracy', 'Balanced accuracy', percent],
    ['auc', 'AUC', figure],
    ['logLoss', 'Log loss', figure],
  ],
  regression: [
    ['rmse', 'RMSE'],
    ['mae', 'MAE'],
    ['r2', 'R²', figure],
    ['rmsle', 'RMSLE', figure],
  ],
} as const;

const FEW_CLASSES = 5;
const MOST_CLASS_LINES = 30;
const FRAME = { height: 270, marginLeft: 56, marginBottom: 38, marginTop: 8, marginRight: 16 };
const DASHED = { stroke: NEUTRAL, strokeDasharray: '3 4' };

/** `beside` is a second set of scores, under its name. */
function tiles(
  report: ReportData,
  scores: Scores,
  beside: readonly [name: string, scores: Scores] | null,
): HTMLElement {
  const tile = ([
    key,
    name,
    format = unitsOf(report).format,
  ]: (typeof METRICS)[Scores['task']][number]): HTMLElement =>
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
  matrix.classList.add('matrix', ...(classes.length > FEW_CLASSES ? ['dense'] : []));
  return matrix;
}

function classCards(scores: ClassificationScores, source: string): HTMLElement[] {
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
  const classTable = table([['class', 'rows', 'precision', 'recall', 'F1'], ...lines]);
  const matrixCard = (...more: Child[]): HTMLElement =>
    card(
      'Confusion matrix',
      `Actual classes down, predicted across; ${source}.`,
      confusionMatrix(scores),
      ...more,
    );
  if (perClass.length <= FEW_CLASSES) return [matrixCard(classTable)];
  classTable.classList.add('short');
  const which = isCut ? `The ${listed.length} commonest of ${perClass.length}` : 'Each against the rest';
  return [...(confusion ? [matrixCard()] : []), card('Classes', `${which}; ${source}.`, classTable)];
}

function rocCard({ roc, tree: { classes } }: ReportData, source: string): Child {
  if (roc.length === 0) return null;
  // A class keeps the colour that it has in the tree, unless only some are drawn and two might match.
  const colourOf = (at: number): string =>
    classColour(roc.length < classes.length && roc.length > 1 ? at : roc[at].classIndex);
  const rate = (label: string) => ({ ...axis(label, percentTick), domain: [0, 1], grid: true });
  const curves = roc.map(({ points }, at) => line(points, { stroke: colourOf(at), strokeWidth: 2 }));
  const picture = chart('ROC curve', () => ({
    ...FRAME,
    x: rate('false positives'),
    y: rate('true positives'),
    marks: [line([0, 1], { x: Number, y: Number, ...DASHED }), ...curves],
  }));
  const others = `Each ${roc.length < classes.length ? `of the ${roc.length} commonest classes` : 'class'} against the rest`;
  const subject = roc.length === 1 ? `Finding “${classes[roc[0].classIndex]}”` : others;
  const key = legend(roc.map(({ classIndex }, at) => [colourOf(at), classes[classIndex]]));
  return card('ROC curve', `${subject}, at every threshold; ${source}.`, picture, roc.length > 1 && key);
}

function residualCards(report: ReportData, source: string): Child[] {
  const { bands, histogram } = report.residuals as Residuals;
  const isDate = report.targetType === 'date';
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
    x: { ...axis('actual − predicted', unitsOf(report).tickFormat), ticks: width / 90 },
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

function outOfBagCard(report: ReportData): Child {
  const curve = report.outOfBagCurve;
  if (curve.length < 2) return null;
  const picture = chart('Out-of-bag error by number of trees', () => ({
    ...FRAME,
    height: 200,
    x: { ...axis('trees'), domain: [0, curve[curve.length - 1].trees] },
    y: {
      ...axis(report.label === null ? 'RMSE' : 'wrong', unitsOf(report).tickFormat),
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
  const { isTrainingData, outOfBag } = report;
  const leadsOutOfBag = isTrainingData && outOfBag !== null;
  const scores = leadsOutOfBag ? outOfBag : report.scores;
  const given = isTrainingData ? 'on the training rows, which flatter the model' : 'on the given rows';
  const sourceOf = (isOutOfBag: boolean): string => (isOutOfBag ? 'out of bag' : given);
  const curveSource = sourceOf(report.curvesAreOutOfBag);
  const always = scores.task === 'regression' ? 'the mean' : `“${scores.baseline.label}”`;
  const sampled =
    report.scores.rows < report.rows
      ? ` Training scores are on ${rowsUsed(report.scores.rows, report)}.`
      : '';
  const cards =
    scores.task === 'classification'
      ? [...classCards(scores, sourceOf(leadsOutOfBag)), rocCard(report, curveSource)]
      : residualCards(report, curveSource);
  return [
    caution(report),
    heading(leadsOutOfBag ? 'Out-of-bag scores' : isTrainingData ? 'Scores on the training data' : 'Scores'),
    element('p', `On ${counted(scores.rows, 'row')}. The baseline always answers ${always}.${sampled}`),
    tiles(report, scores, leadsOutOfBag ? ['training', report.scores] : outOfBag && ['out of bag', outOfBag]),
    // A large matrix comes first, and needs the whole width.
    cards.length > 2 && element('div.grid', cards[0]),
    element('div.grid', ...cards.slice(-2)),
    element('div.grid', outOfBagCard(report)),
  ];
}
