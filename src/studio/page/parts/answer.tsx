/** One row's prediction, and the reasons for it. */
import { counted, grouped, numberText } from '../../../core/words.js';
import { valueText } from '../../../describe/conditions/bounds.js';
import { classColour } from '../../../describe/palette.js';
import type { Cell, Explanation, Feature } from '../../../index.js';
import { percent, timeUnitOf } from '../../../report/view/numbers.js';
import { Bars } from '../../../report/view/parts.js';
import { ACCENT, HIGH } from '../../../report/view/styles.js';
import { differenceIn } from '../../../report/view/wording.js';

const MOST_CLASSES = 5;
const MOST_REASONS = 10;
const DEEPEST_INDENT = 8;

interface TargetProps {
  readonly target: Feature;
  /** How far apart the model's answers lie. */
  readonly spread: number;
}

function answerText(answer: Cell, { target, spread }: TargetProps): string {
  if (target.categories) return String(answer);
  const value = Number(answer);
  if (target.type === 'date') {
    const [unit] = timeUnitOf(spread / 100);
    return valueText('date', unit * Math.round(value / unit));
  }
  // A change of one value may move the answer by a small part of that range.
  const text = numberText(value, spread / 10);
  // Four digits may be a year.
  return Math.abs(value) < 10_000 ? text : grouped(text);
}

export function Prediction(props: TargetProps & { prediction: Cell; probabilities: readonly number[] }) {
  const { target, prediction, probabilities } = props;
  const bars = [...probabilities.entries()]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_CLASSES)
    .sort((a, b) => a[0] - b[0])
    .map(([k, value]) => ({
      name: String(target.categories?.[k]),
      value,
      text: percent(value),
      colour: classColour(k),
    }));
  return (
    <>
      <div class="soft">{`Predicted ${target.name}`}</div>
      <strong class="large">{answerText(prediction, props)}</strong>
      {bars.length > 0 && <Bars bars={bars} upTo={1} />}
    </>
  );
}

export function Reasons(props: TargetProps & { explanation: Explanation }) {
  const { label, baseline, output, contributions, path } = props.explanation;
  const level = (value: number) => (label === null ? answerText(value, props) : percent(value));
  const size = label === null ? differenceIn(props.target.type) : percent;
  const moving = contributions.filter(({ contribution }) => contribution !== 0);
  const rest = moving.length > MOST_REASONS ? moving.slice(MOST_REASONS - 1) : [];
  const restTotal = rest.reduce((sum, { contribution }) => sum + contribution, 0);
  const bars = [
    ...moving.slice(0, moving.length - rest.length),
    ...(rest.length > 0 ? [{ text: counted(rest.length, 'other feature'), contribution: restTotal }] : []),
  ].map(({ text: name, contribution: value }) => ({
    name,
    value,
    text: (value < 0 ? '−' : '+') + size(Math.abs(value)),
    colour: value < 0 ? HIGH : ACCENT,
  }));
  const subject = label === null ? 'the prediction' : `the probability of “${label}”`;
  return (
    <>
      {path.length > 0 && (
        <>
          <h3>The path through the tree</h3>
          <ul class="path">
            {path.map(({ text, level: spreads }) => (
              <li style={{ marginLeft: `${Math.min(spreads, DEEPEST_INDENT)}em` }}>{text}</li>
            ))}
          </ul>
        </>
      )}
      <h3>Why</h3>
      <small>{`How each value moves ${subject} from its average, ${level(baseline)}, to ${level(output)} (SHAP values).`}</small>
      <Bars bars={bars} />
    </>
  );
}
