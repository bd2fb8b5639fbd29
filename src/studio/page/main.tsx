/** Starts the page, and ties its state to the window. */
import { effect, untracked } from '@preact/signals';
import { render } from 'preact';
import { adoptStyles } from '../../report/view/styles.js';
import { App, StepButtons } from './app.js';
import { followAddress, go, step } from './state/route.js';
import { hasUnsavedModel, openFile, session, training } from './state/studio.js';

const main = document.querySelector('main') as HTMLElement;

function dropTarget(): ((file: File) => void) | undefined {
  if (step.value === 'Score') return (file) => session.value?.score(file);
  return step.value === 'Table' ? openFile : undefined;
}

// A file that misses the drop zone would otherwise replace the page, and the model with it.
document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = dropTarget() ? 'copy' : 'none';
  main.classList.add('dragging');
};
document.ondragleave = () => main.classList.remove('dragging');
document.ondrop = (event) => {
  main.classList.remove('dragging');
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  dropTarget()?.(file);
};

addEventListener('beforeunload', (event) => {
  if (hasUnsavedModel.value || training.status.value === 'running') event.preventDefault();
});
addEventListener('popstate', followAddress);

// A model that has just been opened is shown, unless the user has gone elsewhere meanwhile.
effect(() => {
  if (session.value && !session.value.setup && step.peek() === 'Table') untracked(() => go('Report'));
});

followAddress();
adoptStyles();
main.replaceChildren();
render(<StepButtons />, document.querySelector('nav') as HTMLElement);
render(<App />, main);
