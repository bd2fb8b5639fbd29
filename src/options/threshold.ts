/** The values of `threshold` at training: a probability, or a goal by which to choose one. */
import { either, isRecord, itemsOf, number, oneOf, type Rule, rule } from './rules.js';

export type ThresholdGoal =
  | 'f1'
  | { readonly recall: number }
  | { readonly precision: number }
  | { readonly costs: { readonly falseNegative: number; readonly falsePositive: number } };

export const isGoal = (threshold: number | ThresholdGoal | undefined): threshold is ThresholdGoal =>
  threshold !== undefined && typeof threshold !== 'number';

export const PROBABILITY = number('a probability from 0 to 1', (value) => value >= 0 && value <= 1, 'p');

/** An object with just these keys, whose values are above 0 and at most `most`. */
const hasAmounts = (value: unknown, keys: readonly string[], most: number): boolean =>
  isRecord(value) &&
  Object.keys(value).length === keys.length &&
  keys.every((key) => typeof value[key] === 'number' && value[key] > 0 && value[key] <= most);

const pairsIn = (text: string): Record<string, number> =>
  Object.fromEntries(
    itemsOf(text.toLowerCase())
      .map((item) => item.split(/\s*=\s*(.*)/))
      .map(([name, amount]) => [name, Number(amount?.replace(/%$/, 'e-2'))]),
  );

function atLeast<Name extends string>(name: Name): Rule<{ readonly [Key in Name]: number }> {
  return {
    ...rule<Record<Name, number>>(`{ ${name}: 0.8 }`, (value) => hasAmounts(value, [name], 1), {
      placeholder: name,
      expected: `${name}=0.8`,
      parse: pairsIn,
      format: (goal) => `${name}=${goal[name]}`,
    }),
    copy: (goal) => ({ ...goal }),
  };
}

type Costs = Extract<ThresholdGoal, { costs: object }>;

const COSTS: Rule<Costs> = {
  ...rule<Costs>(
    '{ costs: { falseNegative: 10, falsePositive: 1 } }',
    (value) =>
      isRecord(value) &&
      Object.keys(value).length === 1 &&
      hasAmounts(value.costs, ['falseNegative', 'falsePositive'], Number.MAX_VALUE),
    {
      placeholder: 'costs',
      expected: 'costs such as fn=10,fp=1',
      parse(text) {
        const { fn, fp, ...others } = pairsIn(text);
        return { costs: { falseNegative: fn, falsePositive: fp }, ...others };
      },
      format: ({ costs }) => `fn=${costs.falseNegative},fp=${costs.falsePositive}`,
    },
  ),
  copy: ({ costs: { falseNegative, falsePositive } }) => ({ costs: { falseNegative, falsePositive } }),
};

export const THRESHOLD = either(
  'goal',
  PROBABILITY,
  oneOf('f1'),
  atLeast('recall'),
  atLeast('precision'),
  COSTS,
);
