import type { ComponentChildren } from 'preact';
import { counted } from '../../../core/words.js';
import { featureText, latestText } from '../../../describe/model-text.js';
import type { ModelSummary } from '../../engine/held-model.js';
import type { Session } from '../state/session.js';
import { FIELDS, TYPE_NAMES, valueLabel } from '../wording.js';
import { Activity, Notices } from './activity.js';
import { OutlierList } from './outlier-list.js';
import { HeadlineScores } from './scores.js';

/** Scores on rows that the trees did not see: out of bag where the model has them, or else by cross-validation. */
function HonestScores({ session: { model, validation } }: { session: Session }) {
  const { outOfBag } = model;
  const validated = validation.result.value;
  if (outOfBag) {
    const how = 'Out of bag: each row is judged only by the trees that did not see it.';
    return <HeadlineScores scores={outOfBag} model={model} how={how} />;
  }
  if (validated === null)
    return <p>There are too few rows to score the model on some that it has not seen.</p>;
  if (!validated) return <Activity work={validation} title="Cross-validating" />;
  const how = `By ${validated.folds}-fold cross-validation: each row is judged by a model trained without it.`;
  return <HeadlineScores scores={validated.scores} model={model} how={how} />;
}

function LatestScores({ session: { model, latest } }: { session: Session }) {
  const result = latest.result.value;
  if (!result) return <Activity work={latest} title="Scoring the latest rows" />;
  const how = `On the latest fifth. ${latestText(result, model.treeCount)}`;
  return <HeadlineScores scores={result.scores} model={model} how={how} />;
}

function Columns({ model }: { model: ModelSummary }) {
  const { features, leftOut, options, answers } = model;
  const lists: [term: string, names: readonly string[]][] = [
    ...Object.entries(TYPE_NAMES).map(([type, term]): [string, string[]] => [
      term,
      features.flatMap((feature, column) => (feature.type === type ? featureText(model, column) : [])),
    ]),
    ['Answers', answers === undefined ? [] : [answers]],
    ['Row weights', options.weightColumn === undefined ? [] : [options.weightColumn]],
    ['Left out', [...(options.ignore ?? []), ...leftOut.map(({ name }) => name)]],
  ];
  return (
    <dl class="facts">
      {lists.map(([term, names]) => names.length > 0 && [<dt>{term}</dt>, <dd>{names.join(' · ')}</dd>])}
    </dl>
  );
}

/** What a model is, how well it does, and what it made of each column. */
export function ModelPanel({ session, children }: { session: Session; children: ComponentChildren }) {
  const { model } = session;
  const { target, leafCount, rowCount, features, training } = model;
  const seconds = training?.seconds ?? 0;
  const time = seconds < 1 ? `${Math.ceil(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;
  const table = `${counted(rowCount, 'row')} and ${counted(features.length, 'feature')}`;
  const { algorithm, base = 'cart' } = model.options;
  const learner =
    valueLabel(FIELDS.algorithm, algorithm) + (base === 'cart' ? '' : ` of ${valueLabel(FIELDS.base, base)}`);
  const size = `${counted(model.treeCount, 'tree')} with ${counted(leafCount, 'leaf', 'leaves')}`;
  return (
    <div class="panel">
      <h3 tabIndex={-1}>
        {session.hasTarget ? `Trained to predict ${target.name}` : 'Trained to find outliers'}
      </h3>
      <span class="soft">{`${learner}: ${size}, from ${table}${training ? `, in ${time}` : ''}.`}</span>
      {session.hasTarget ? (
        <HonestScores session={session} />
      ) : (
        training && <OutlierList session={session} most={3} />
      )}
      <LatestScores session={session} />
      <Columns model={model} />
      <Notices messages={model.notices} offered={training ? undefined : {}} />
      <div class="actions">{children}</div>
    </div>
  );
}
