import { grouped } from '../../core/words.js';
import type { Cell, Feature } from '../../index.js';
import { element } from '../../report/view/dom.js';
import { quote } from '../../table/cells.js';
import { formatDate } from '../../table/format-date.js';
import { answerText, predictionView, reasonsView } from './answer.js';
import {
  blame,
  type Choice,
  type Control,
  clearProblems,
  create,
  field,
  listInParts,
  problem,
  select,
  step,
} from './controls.js';
import { engine } from './engine.js';
import type { PageStep, Trained } from './state.js';

/** A feature with more categories than this is typed, not picked. */
const MOST_CHOICES = 500;

function controlFor({ categories, type }: Feature): Control {
  if (categories && categories.length <= MOST_CHOICES) {
    return select([['', 'missing'], ...categories.map((label): Choice => [`${label}`, `${label}`])]);
  }
  return create('input', {
    placeholder: 'missing',
    ...(type === 'numeric' && { type: 'number', step: 'any' }),
  });
}

function textOf({ type }: Feature, cell: Cell = null): string {
  return cell !== null && type === 'date' ? formatDate(Number(cell)) : String(cell ?? '');
}

/** Numbers are passed as numbers, since text would be read with the training file's decimal mark. */
function cellOf({ type }: Feature, text: string): Cell {
  return text === '' ? null : type === 'numeric' ? Number(text) : text;
}

export function whatIfStep({ model }: Trained): PageStep {
  const { features, rowCount, targetFeature } = model;
  const rowNumber = create('input', {
    type: 'number',
    min: '1',
    max: `${rowCount}`,
    value: '1',
    required: true,
  });
  const [actual, fields, reasons] = [element('p.soft'), element('div.fields'), element('div.reasons')];
  const prediction = create('div', { role: 'status' });
  const answer = element('div.panel.answer', prediction, reasons);
  const form = element(
    'div.row-form',
    field(`Row, from 1 to ${grouped(rowCount)}`, rowNumber),
    actual,
    fields,
  );
  const controls = new Map<Feature, Control>();
  let row = new Map<string, Cell>();
  let edits = 0;

  const original = (feature: Feature): string => textOf(feature, row.get(feature.name));

  function showProblem(message: string): void {
    const [, control] = [...controls].find(([{ name }]) => message.startsWith(`Column ${quote(name)}`)) ?? [];
    prediction.replaceChildren(
      control ? 'No prediction until the marked value is mended.' : problem(message),
    );
    reasons.replaceChildren();
    if (control) blame(control, message.replace(/^Column ".*", row 1: /, ''));
  }

  /** Reasons can take a second in a large forest, so they are worked out for the latest values only. */
  async function update(): Promise<void> {
    edits++;
    if (answer.ariaBusy) return;
    answer.ariaBusy = 'true';
    for (let seen = 0; seen !== edits; ) {
      seen = edits;
      clearProblems(fields);
      const cells = features.map((feature) =>
        cellOf(feature, controls.get(feature)?.value ?? original(feature)),
      );
      try {
        prediction.replaceChildren(element('div', ...predictionView(await engine.predict(cells), model)));
        if (seen === edits)
          reasons.replaceChildren(element('div', ...reasonsView(await engine.explain(cells), model)));
      } catch (error) {
        showProblem((error as Error).message);
      }
    }
    answer.ariaBusy = null;
  }

  async function loadRow(): Promise<void> {
    if (!rowNumber.validity.valid) return;
    row = await engine.row(rowNumber.valueAsNumber - 1);
    actual.textContent = `In the table, its ${model.target} is ${answerText(targetFeature, row.get(model.target) ?? null)}.`;
    for (const [feature, control] of controls) {
      control.value = original(feature);
      control.parentElement?.classList.remove('changed');
    }
    await update();
  }

  function fieldFor(feature: Feature): HTMLElement {
    const control = controlFor(feature);
    const made = field(feature.name, control);
    controls.set(feature, control);
    control.value = original(feature);
    control.oninput = () => {
      made.classList.toggle('changed', control.value !== original(feature));
      void update();
    };
    return made;
  }

  rowNumber.oninput = loadRow;
  rowNumber.onchange = () => rowNumber.reportValidity();
  void engine.featuresByImportance().then((names) => {
    const byName = new Map(features.map((feature) => [feature.name, feature]));
    const ordered = names.map((name) => byName.get(name) as Feature);
    form.append(listInParts(fields, ordered, fieldFor));
    return loadRow();
  });

  return {
    element: step(
      'What if?',
      'Take a row, change its values, and watch the prediction follow. The most important features come first.',
      element('div.what-if', form, answer),
    ),
  };
}
