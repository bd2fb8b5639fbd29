/** One row's prediction, and the reasons for it. */

import { counted, grouped, numberText } from '../../core/words.js';
import type { Cell, Explanation, Feature } from '../../index.js';
import { type Child, element, painted } from '../../report/view/dom.js';
import { days, figure, percent } from '../../report/view/numbers.js';
import { ACCENT, classColour, HIGH } from '../../report/view/styles.js';
import { formatDate } from '../../table/format-date.js';
import type { ModelSummary, Prediction } from '../engine/workshop.js';

const MOST_CLASSES = 5;
const MOST_REASONS = 10;

export function answerText(target: Feature, answer: Cell): string {
  if (target.categories || answer === null) return String(answer ?? 'missing');
  const value = Number(answer);
  if (target.type === 'date') return formatDate(Math.round(value));
  // Four digits may be a year.
  return Math.abs(value) < 10_000 ? numberText(value) : grouped(numberText(value));
}

/** A line of `.bars`. `start` and `size` are shares of the room for the bar. */
function barLine(name: string, amount: string, background: string, size: number, start = 0): HTMLElement[] {
  const bar = painted(element('i'), { background, width: `${100 * size}%`, marginLeft: `${100 * start}%` });
  return [element('span', name), element('span', bar), element('span', amount)];
}

export function predictionView(
  { prediction, probabilities }: Prediction,
  { targetFeature }: ModelSummary,
): Child[] {
  const likeliest = [...probabilities.entries()].sort((a, b) => b[1] - a[1]).slice(0, MOST_CLASSES);
  const lines = likeliest
    .sort((a, b) => a[0] - b[0])
    .flatMap(([k, share]) =>
      barLine(String(targetFeature.categories?.[k]), percent(share), classColour(k), share),
    );
  return [
    element('div.soft', `Predicted ${targetFeature.name}`),
    element('strong.large', answerText(targetFeature, prediction)),
    lines.length > 0 && element('div.bars', ...lines),
  ];
}

function contributionBars({ label, baseline, output, contributions }: Explanation, target: Feature): Child[] {
  const level = (value: number) => (label === null ? answerText(target, value) : percent(value));
  const size = (value: number): string => {
    if (label !== null) return percent(value);
    return target.type === 'date' ? days(value) : figure(value);
  };
  const moving = contributions.filter(({ contribution }) => contribution !== 0);
  const rest = moving.length > MOST_REASONS ? moving.slice(MOST_REASONS - 1) : [];
  const restTotal = rest.reduce((sum, { contribution }) => sum + contribution, 0);
  const shown = [
    ...moving.slice(0, moving.length - rest.length),
    ...(rest.length > 0 ? [{ text: counted(rest.length, 'other feature'), contribution: restTotal }] : []),
  ];
  const amounts = shown.map(({ contribution }) => contribution);
  const lowest = Math.min(0, ...amounts);
  const span = Math.max(0, ...amounts) - lowest;
  const lines = shown.flatMap(({ text, contribution }) => {
    const [sign, colour] = contribution < 0 ? ['−', HIGH] : ['+', ACCENT];
    const length = Math.abs(contribution);
    return barLine(
      text,
      sign + size(length),
      colour,
      length / span,
      (Math.min(0, contribution) - lowest) / span,
    );
  });
  const subject = label === null ? 'the prediction' : `the probability of “${label}”`;
  const about = `How each value moves ${subject} from its average, ${level(baseline)}, to ${level(output)} (SHAP values).`;
  return [element('h3', 'Why'), element('small', about), element('div.bars', ...lines)];
}

export function reasonsView(explanation: Explanation, { targetFeature }: ModelSummary): Child[] {
  const path = explanation.path.map(({ text, level }) =>
    painted(element('li', text), { marginLeft: `${Math.min(level, 8)}em` }),
  );
  return [
    ...(path.length > 0 ? [element('h3', 'The path through the tree'), element('ul', ...path)] : []),
    ...contributionBars(explanation, targetFeature),
  ];
}
