import { choiceRules, gainRows, stepFacts } from '../../../describe/gain-text.js';
import type { TreeStep } from '../../../index.js';
import { Table } from '../../../report/view/parts.js';
import type { ModelSummary } from '../../engine/held-model.js';

const MOST_FEATURES = 30;

/** What one node of an ID3 or C4.5 tree held, and what each feature would have gained there. */
export function GainTable({ step, model }: { step: TreeStep; model: ModelSummary }) {
  const gains = step.gains.filter(({ feature }, place) => place < MOST_FEATURES || feature === step.chosen);
  const [head, ...rows] = gainRows(gains, model.features);
  const marked = rows.map(([feature, ...cells]) => [
    feature === step.chosen ? <strong>{`${feature} (chosen)`}</strong> : feature,
    ...cells,
  ]);
  return (
    <div class="gains sheet">
      <p>{stepFacts(step, model.target.categories ?? [])}.</p>
      {gains.length > 0 && (
        <>
          <Table head={head} rows={marked} />
          <p class="soft">{choiceRules(model.options).join(' ')}</p>
        </>
      )}
    </div>
  );
}
