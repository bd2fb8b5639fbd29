import type { Importance } from '../../../explain/importance/importance.js';
import { Bars } from '../parts.js';
import { ACCENT } from '../styles.js';

export const MOST_BARS = 15;

export function ImportanceBars({
  features,
  format,
}: {
  features: readonly Importance[];
  format(value: number): string;
}) {
  const bars = features.slice(0, MOST_BARS).map(({ feature, importance }) => ({
    name: feature,
    value: importance,
    text: format(importance),
    colour: ACCENT,
  }));
  return <Bars bars={bars} />;
}
