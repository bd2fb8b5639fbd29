import { choiceRules, gainRows, stepFacts, validationFacts } from '../../../describe/gains/gain-text.js';
import { treeFeatures } from '../../../features/sources.js';
import type { TreeStep } from '../../../index.js';
import { Table } from '../../../report/view/parts.js';
import { capitalised } from '../../../report/view/wording.js';
import type { ModelSummary } from '../../engine/held-model.js';

const MOST_FEATURES = 30;

/** What one node of a tree held, and what each feature would have gained there. */
export function GainTable({ step, model }: { step: TreeStep; model: ModelSummary }) {
  const best = step.chosen ?? step.validation?.feature;
  const verdict = validationFacts(step, model.options);
  const gains = step.gains.filter(({ feature }, place) => place < MOST_FEATURES || feature === best);
  const [head, ...rows] = gainRows(gains, treeFeatures({ header: model }), model.options);
  const marked = rows.map(([feature, ...cells]) => [
    feature === best ? (
      <strong>{`${feature} (${step.chosen === null ? 'tried' : 'chosen'})`}</strong>
    ) : (
      feature
    ),
    ...cells,
  ]);
  return (
    <div class="gains sheet">
      <p>{stepFacts(step, model.target.categories ?? [], model.options)}.</p>
      {gains.length > 0 && (
        <>
          <Table head={head} rows={marked} />
          {verdict && <p>{capitalised(verdict)}.</p>}
          <p class="soft">{choiceRules(model.options).join(' ')}</p>
        </>
      )}
    </div>
  );
}
