import { bits } from '../../core/words.js';
import { valueText } from '../../describe/bounds.js';
import type { StepGain } from '../../describe/tree-steps.js';
import type { Feature } from '../../table/column.js';
import { columns } from './layout.js';

/** The table of gains, with the columns for thresholds only where there are some. */
export function gainLines(
  gains: readonly StepGain[],
  features: readonly Feature[],
  remarkOn: (gain: StepGain) => string = () => '',
): string[] {
  const types = new Map(features.map(({ name, type }) => [name, type]));
  const hasThresholds = gains.some(({ threshold }) => threshold !== undefined);
  const hasPenalties = gains.some(({ penalty }) => penalty !== undefined);
  const optional = (threshold: string, penalty: string) => [
    ...(hasThresholds ? [threshold] : []),
    ...(hasPenalties ? [penalty] : []),
  ];
  const heading = ['feature', 'gain', 'split info', 'gain ratio', ...optional('threshold', 'penalty'), ''];
  const rows = gains.map((row) => [
    row.feature,
    ...[row.gain, row.splitInfo, row.gainRatio].map(bits),
    ...optional(
      row.threshold === undefined ? '' : valueText(types.get(row.feature), row.threshold),
      row.penalty === undefined ? '' : bits(row.penalty),
    ),
    remarkOn(row),
  ]);
  return columns([heading, ...rows], `l${'r'.repeat(heading.length - 2)}l`);
}
