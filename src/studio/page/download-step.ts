import { element } from '../../report/view/dom.js';
import type { Ending } from '../engine/downloads.js';
import { Activity } from './activity.js';
import { button, cardButton, save, stemOf, step } from './controls.js';
import { engine } from './engine.js';
import { commandOf, programOf } from './snippets.js';
import type { PageStep, Trained } from './state.js';

type Download = readonly [Ending, title: string, about: string];

const KEEPING: readonly Download[] = [
  ['copse', 'Model file', 'For the copse command and library'],
  ['copse.json', 'Model as JSON', 'The same model, as text'],
  ['html', 'Report', 'One page that holds no rows'],
];
const RUNNING: readonly Download[] = [
  ['js', 'JavaScript', 'A module with no dependencies'],
  ['onnx', 'ONNX', 'For ONNX Runtime, in any language'],
  ['postgresql.sql', 'PostgreSQL', 'A query over a table named data'],
  ['sqlite.sql', 'SQLite', 'A query over a table named data'],
  ['duckdb.sql', 'DuckDB', 'A query over a table named data'],
];
const READING: readonly Download[] = [
  ['svg', 'Picture', 'An SVG drawing'],
  ['rules.txt', 'Rules', 'If-then, one for each leaf'],
  ['tree.txt', 'Text', 'An indented outline'],
  ['dot', 'Graphviz', 'A DOT file'],
];

function downloadGroup(heading: string, downloads: readonly Download[], stem: string): HTMLElement {
  const activity = new Activity();
  const card = ([ending, title, about]: Download): HTMLElement =>
    cardButton(title, about, () =>
      activity.run({
        title: `Writing ${stem}.${ending}`,
        start: (...watcher) => engine.write(ending, ...watcher),
        finish: (content) => save(content, `${stem}.${ending}`),
        cancelled() {},
      }),
    );
  const cards = element('div.choices.downloads', ...downloads.map(card));
  return element('div', element('h3', heading), cards, activity.element);
}

function snippet(name: string, text: string): HTMLElement {
  const code = element('pre', text);
  const copy = button('Copy', async () => {
    // A page that is not served securely has no clipboard, and the selection is then there to copy by hand.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard?.writeText(text).then(
      () => copy.replaceChildren('Copied'),
      () => {},
    );
  });
  copy.ariaLabel = `Copy the ${name}`;
  return element('div.panel.snippet', code, copy);
}

export function downloadStep({ loaded: { file, reading, example }, learner, model }: Trained): PageStep {
  const stem = stemOf(file);
  const recipe = { dataName: file.name, modelName: `${stem}.copse`, reading, learner };
  return {
    element: step(
      'Take it with you',
      'Nothing is kept when this tab closes, so download what you need.',
      downloadGroup('Keep the model', KEEPING, stem),
      downloadGroup('Run it without copse', RUNNING, stem),
      downloadGroup(model.treeCount > 1 ? 'Show the first tree' : 'Show the tree', READING, stem),
      element('h3', 'Train it again'),
      element('p.soft', 'This command and this program each give the same model, byte for byte.'),
      snippet('command', commandOf(recipe)),
      snippet('program', programOf(recipe)),
      example && button(`Download ${file.name}`, () => save(file, file.name)),
    ),
  };
}
