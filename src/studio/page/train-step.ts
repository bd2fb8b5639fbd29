import { counted } from '../../core/words.js';
import type { Scores } from '../../index.js';
import { element } from '../../report/view/dom.js';
import { Activity } from './activity.js';
import { button, clearProblems, create, notices, step } from './controls.js';
import { engine } from './engine.js';
import { learnerForm } from './learner-form.js';
import { blameField } from './option-fields.js';
import { headlineScores } from './scores.js';
import type { Loaded, PageStep, StepName, Trained } from './state.js';

interface Events {
  onModel(trained: Trained): void;
  go(name: StepName): void;
}

const FOLDS = 5;

/** Scores on rows that the trees did not see: out of bag where the model has them, or else by cross-validation. */
function honestScores({ model: { outOfBag, rowCount } }: Trained): HTMLElement {
  const shown = element('div');
  const show = (scores: Scores, how: string): void =>
    shown.replaceChildren(headlineScores(scores), element('p', element('small', how)));
  if (outOfBag) {
    show(outOfBag, 'Out of bag: each row is judged only by the trees that did not see it.');
    return shown;
  }
  const activity = new Activity();
  const folds = Math.min(FOLDS, rowCount);
  void activity.run<Scores>({
    title: 'Cross-validating',
    start: (...watcher) => engine.crossValidate(folds, ...watcher),
    finish: (scores) =>
      show(scores, `By ${folds}-fold cross-validation: each row is judged by a model trained without it.`),
    cancelled() {},
  });
  return element('div', activity.element, shown);
}

function outcomeOf(trained: Trained, go: Events['go']): HTMLElement {
  const { target, treeCount, leafCount, seconds, notices: said } = trained.model;
  const time = seconds < 1 ? `${Math.ceil(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;
  const size = `${counted(treeCount, 'tree')} with ${counted(leafCount, 'leaf', 'leaves')}`;
  return element(
    'div.panel',
    create('h3', { tabIndex: -1 }, `Trained to predict ${target}`),
    element('span.soft', `${size}, in ${time}.`),
    honestScores(trained),
    notices(said),
    element(
      'div.actions',
      button('Read the report', () => go('Report'), 'button primary'),
      button('Explore the tree', () => go('Tree')),
      button('Download the model', () => go('Download')),
    ),
  );
}

export function trainStep(
  first: Loaded,
  { onModel, go }: Events,
): PageStep & { setTable(loaded: Loaded): void } {
  let loaded = first;
  const choices = learnerForm(first);
  const activity = new Activity();
  const outcome = element('div');
  const stale = element(
    'p.notice',
    'The table has changed since this model. Train again to use the changes.',
  );
  const result = create('div', { hidden: true }, stale, outcome);
  const submit = create('button', { className: 'button primary' }, 'Train');
  const form = create('form', { noValidate: true }, choices.element, element('div.actions', submit));

  function showEarlierModel(): void {
    result.hidden = outcome.childElementCount === 0;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const from = loaded;
    const { types, ignore } = from.reading;
    const learner = { ...choices.learner(), ...(types && { types }), ...(ignore && { ignore }) };
    clearProblems(form);
    result.hidden = true;
    void activity.run({
      title: 'Training',
      start: (...watcher) => engine.train(from.reading, learner, ...watcher),
      finish(model) {
        const trained = { loaded: from, learner, model };
        void engine.useLatestModel();
        onModel(trained);
        outcome.replaceChildren(outcomeOf(trained, go));
        stale.hidden = from === loaded;
        result.hidden = false;
        outcome.querySelector('h3')?.focus({ preventScroll: true });
        outcome.scrollIntoView({ block: 'nearest' });
      },
      fail(message) {
        showEarlierModel();
        return blameField(choices.fields, message);
      },
      cancelled() {
        showEarlierModel();
        submit.focus();
      },
    });
    activity.element.scrollIntoView({ block: 'nearest' });
  };

  return {
    element: step(
      'Train a model',
      'Choose what to predict and how. The defaults are a good start.',
      form,
      activity.element,
      result,
    ),
    setTable(changed) {
      loaded = changed;
      choices.setTable(changed);
      stale.hidden = false;
    },
  };
}
