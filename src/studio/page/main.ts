/** The studio's page: the steps, the way between them, and what each hands to the next. */
import { Activity } from './activity.js';
import { button, problem } from './controls.js';
import { downloadStep } from './download-step.js';
import { engineWorker } from './engine.js';
import { reportStep } from './report-step.js';
import { scoreStep } from './score-step.js';
import type { Loaded, PageStep, StepName, Trained } from './state.js';
import { tableStep } from './table-step.js';
import { trainStep } from './train-step.js';
import { treeStep } from './tree-step.js';
import { whatIfStep } from './what-if-step.js';

/** Each is made when it is first opened, and lasts as long as its model. */
const MODEL_STEPS = new Map<StepName, (trained: Trained) => PageStep>([
  ['Report', reportStep],
  ['Tree', treeStep],
  ['What if', whatIfStep],
  ['Score', scoreStep],
  ['Download', downloadStep],
]);
const NAMES: readonly StepName[] = ['Table', 'Train', ...MODEL_STEPS.keys()];

const main = document.querySelector('main') as HTMLElement;
const links = new Map(NAMES.map((name) => [name, button(name, () => go(name), '')]));
const modelSteps = new Map<StepName, PageStep>();
let training: ReturnType<typeof trainStep> | undefined;
let loaded: Loaded | undefined;
let trained: Trained | undefined;
let shown: PageStep;

const table = tableStep({
  onFile() {
    training = undefined;
    onModel(undefined);
  },
  onTable(read) {
    loaded = read;
    if (read && training) training.setTable(read);
    else if (read) training = trainStep(read, { onModel, go });
    enableLinks();
  },
  onNext: () => go('Train'),
});

function onModel(made: Trained | undefined): void {
  Activity.stopAll(table.activity);
  trained = made;
  if ([...modelSteps.values()].includes(shown)) go('Train');
  modelSteps.clear();
  enableLinks();
}

function enableLinks(): void {
  for (const [name, link] of links)
    link.disabled = MODEL_STEPS.has(name) ? !trained : name === 'Train' && !loaded;
}

function stepNamed(name: StepName): PageStep {
  const make = MODEL_STEPS.get(name);
  if (make && trained && !modelSteps.has(name)) modelSteps.set(name, make(trained));
  return modelSteps.get(name) ?? (name === 'Train' && training ? training : table);
}

function show(name: StepName): void {
  shown = stepNamed(name);
  main.replaceChildren(shown.element);
  for (const [other, link] of links) link.ariaCurrent = other === name ? 'step' : null;
}

function go(name: StepName): void {
  show(name);
  (main.querySelector<HTMLElement>('h2[tabindex]') ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

// A file that misses the drop zone would otherwise replace the page, and the model with it.
document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = shown.drop ? 'copy' : 'none';
  main.classList.add('dragging');
};
document.ondragleave = () => main.classList.remove('dragging');
document.ondrop = (event) => {
  main.classList.remove('dragging');
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  shown.drop?.(file);
};

engineWorker.onerror = () => {
  Activity.stopAll();
  main.prepend(problem('The studio’s worker has failed. Reload the page, in an up-to-date browser.'));
};

document.querySelector('nav')?.append(...links.values());
main.tabIndex = -1;
enableLinks();
show('Table');
