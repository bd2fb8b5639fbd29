import { counted, grouped } from '../../../core/words.js';
import { hasSteps } from '../../../describe/gains/gain-text.js';
import { TreeBrowser } from '../../../report/view/tree/browser.js';
import { RESAMPLED } from '../../../report/view/wording.js';
import { Activity } from '../parts/activity.js';
import { Field, Step, wholeIn } from '../parts/controls.js';
import { GainTable } from '../parts/gain-table.js';
import { useWork } from '../parts/use-work.js';
import type { Session } from '../state/session.js';

interface TreeProps {
  readonly session: Session;
  readonly tree: number;
}

/** Gains are worked out again from the training rows. */
const hasGains = ({ model, setup }: Session): boolean => Boolean(setup) && hasSteps(model.options);

function Gains({ session, tree, id }: TreeProps & { id: number }) {
  const work = useWork(() => session.held.treeStep(tree, id), [tree, id]);
  const step = work.result.value;
  return step ? (
    <GainTable step={step} model={session.model} />
  ) : (
    <Activity work={work} title="Working out the gains" again={false} />
  );
}

function Tree({ session, tree, levels }: TreeProps & { levels?: number }) {
  const { held, model } = session;
  const work = useWork(async () => {
    const classes = model.target.categories?.map(String) ?? [];
    const nodesAt = (positions: readonly number[]) => held.treeNodes(tree, positions);
    return { ...(await held.treeShape(tree)), classes, nodesAt };
  }, [tree]);
  const source = work.result.value;
  if (!source) return <Activity work={work} title="Drawing the tree" again={false} />;
  return (
    <div class="panel">
      <h3>{counted(source.leafCount, 'leaf', 'leaves')}</h3>
      <TreeBrowser
        key={levels}
        source={source}
        levels={levels}
        describe={hasGains(session) ? ({ id }) => <Gains session={session} tree={tree} id={id} /> : undefined}
      />
    </div>
  );
}

export function TreeStep({ session }: { session: Session }) {
  const { number, levels } = session.tree;
  const isForest = session.model.treeCount > 1;
  const range = { min: 0, max: session.model.treeCount - 1 };
  const tree = wholeIn(number.value, range);
  const lead = [
    'Each line is a condition, with the answer for the training rows that get there. The ring at its end focuses on that branch.',
    hasGains(session) && 'Select a line to see the gains from which its split was chosen.',
    isForest && session.hasTarget && RESAMPLED,
    !session.hasTarget &&
      'Each tree learns from a small sample. A leaf of 0.01 rows is for values far from any in it.',
  ];
  return (
    <Step title={isForest ? 'Explore the trees' : 'Explore the tree'} lead={lead.filter(Boolean).join(' ')}>
      <div class="fields">
        {isForest && (
          <Field
            label={`Tree, from 0 to ${grouped(range.max)}`}
            number={range}
            value={number.value}
            problem={number.value && tree === undefined ? 'There is no such tree.' : undefined}
            onValue={(text) => {
              number.value = text;
            }}
          />
        )}
        <Field
          label="Levels"
          number={{ min: 1 }}
          placeholder="As many as fit"
          value={levels.value}
          onValue={(text) => {
            levels.value = text;
          }}
        />
      </div>
      {tree !== undefined && (
        <Tree session={session} tree={tree} levels={wholeIn(levels.value, { min: 1, max: Infinity })} />
      )}
    </Step>
  );
}
