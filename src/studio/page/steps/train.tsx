import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Algorithm } from '../../../index.js';
import { Activity } from '../parts/activity.js';
import { Button, type Choice, Folding, Step } from '../parts/controls.js';
import { ModelPanel } from '../parts/model-panel.js';
import { OptionField } from '../parts/option-field.js';
import { go } from '../state/route.js';
import type { Source } from '../state/source.js';
import { session, source, train, training } from '../state/studio.js';
import { FIELDS, inStudioWords, optionsIn, valueLabel } from '../wording.js';

const LEARNERS: readonly (readonly [Algorithm, about: string])[] = [
  ['forest', 'Many trees that vote. Start here for accuracy.'],
  ['extra-trees', 'A forest that cuts numbers at random.'],
  ['cart', 'One tree of yes-or-no questions.'],
  ['c45', 'One pruned tree, by gain ratio. Classes only.'],
  ['id3', 'The textbook tree, by information gain. Classes only.'],
  ['isolation-forest', 'Finds the strangest rows. Needs no target.'],
];
const IN_SIGHT = ['target', 'task'];

/** Menus for options whose entries take any text. A column that is chosen stays listed after it is left out. */
function menusOf({ table, target, learnerForm }: Source): Record<string, Choice[]> {
  const columns = table.value?.columns ?? [];
  const menu = (offered: typeof columns, chosen?: string): Choice[] => [
    ...offered.map(({ name }): Choice => [name, name]),
    ...(!chosen || offered.some(({ name }) => name === chosen)
      ? []
      : [[chosen, `${chosen} (left out)`] as const]),
  ];
  const numbers = columns.filter(({ type }) => type === 'numeric');
  return {
    target: menu(columns, target.value),
    weightColumn: [['', 'None'], ...menu(numbers, learnerForm.texts.value.weightColumn)],
    classWeights: [
      ['', 'Equal'],
      ['balanced', 'Balanced'],
    ],
  };
}

function LearnerForm({ source }: { source: Source }) {
  const texts: Record<string, string> = { ...source.learnerForm.texts.value, target: source.target.value };
  const { names, values } = source.learnerForm.applicable();
  const shown = names.filter((name) => name !== 'algorithm');
  const failure = training.failure.value;
  const blamed = failure && optionsIn(failure).find((option) => shown.includes(option));
  const menus = menusOf(source);
  const field = (name: string) => (
    <OptionField
      key={name}
      entry={FIELDS[name]}
      others={values}
      unset={name === 'task' ? 'Detect' : undefined}
      {...(menus[name] && { choices: menus[name] })}
      value={texts[name] ?? ''}
      problem={failure && name === blamed ? inStudioWords(failure) : undefined}
      drawsFocus
      onValue={(text) => source.setLearner(name, text)}
    />
  );
  const learnerCard = ([algorithm, about]: (typeof LEARNERS)[number]) => (
    <label class="choice">
      <input
        type="radio"
        name="algorithm"
        value={algorithm}
        checked={algorithm === (texts.algorithm || 'forest')}
        onChange={() => source.setLearner('algorithm', algorithm === 'forest' ? '' : algorithm)}
      />
      <strong>{valueLabel(FIELDS.algorithm, algorithm)}</strong>
      <small>{about}</small>
    </label>
  );
  function submit(event: Event): void {
    event.preventDefault();
    train(source);
  }
  return (
    <form noValidate onSubmit={submit}>
      {shown.includes('target') && <div class="fields">{IN_SIGHT.map(field)}</div>}
      <fieldset>
        <legend>{FIELDS.algorithm.label}</legend>
        <div class="choices">{LEARNERS.map(learnerCard)}</div>
      </fieldset>
      <Folding title="More options" isOpen={source.learnerForm.isUnfolded}>
        {shown.filter((name) => !IN_SIGHT.includes(name)).map(field)}
      </Folding>
      <div class="actions">
        <button type="submit" class="button primary">
          Train
        </button>
      </div>
      <Activity work={training} title="Training" hidesFailure={Boolean(blamed)} />
    </form>
  );
}

export function TrainStep() {
  const outcome = useRef<HTMLDivElement>(null);
  const status = training.status.value;
  const lastStatus = useRef(status);
  // Only a user who is still on this step is taken to the progress, and then to the result.
  useLayoutEffect(() => {
    if (status === lastStatus.current) return;
    lastStatus.current = status;
    if (status === 'done') outcome.current?.querySelector('h3')?.focus({ preventScroll: true });
    if (status === 'done' || status === 'running') outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [status]);
  return (
    <Step title="Train a model" lead="Choose what to predict and how. The defaults are a good start.">
      {source.value?.table.value ? (
        <LearnerForm source={source.value} />
      ) : (
        <p>To train again, first read a file under “Table”.</p>
      )}
      <div ref={outcome}>
        {session.value?.setup && status !== 'running' && (
          <ModelPanel session={session.value}>
            <Button isPrimary onClick={() => go('Report')}>
              {session.value.hasTarget ? 'Read the report' : 'See more outliers'}
            </Button>
            <Button onClick={() => go('Tree')}>Explore the tree</Button>
            <Button onClick={() => go('Download')}>Download the model</Button>
          </ModelPanel>
        )}
      </div>
    </Step>
  );
}
