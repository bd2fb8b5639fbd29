import { counted } from '../../core/words.js';
import { element } from '../../report/view/dom.js';
import { Activity } from './activity.js';
import { ColumnList } from './column-list.js';
import { button, cardButton, clearProblems, notices, step } from './controls.js';
import { engine } from './engine.js';
import { EXAMPLES, type Example } from './examples.js';
import { fileInput } from './file-input.js';
import type { Loaded, PageStep } from './state.js';
import type { OptionName } from './wording.js';

interface Events {
  /** A new file has been chosen, and all that was made from the last one is void. */
  onFile(): void;
  /** Undefined while the file is being read, and where it cannot be. */
  onTable(loaded: Loaded | undefined): void;
  onNext(): void;
}

/** After a change to one of these, the columns may be others. */
const RESHAPING: readonly OptionName[] = ['header', 'delimiter', 'encoding', 'sheet', 'format'];

export function tableStep({ onFile, onTable, onNext }: Events): Required<PageStep> & { activity: Activity } {
  let source: Pick<Loaded, 'file' | 'example'>;
  const activity = new Activity();
  const columns = new ColumnList(read);
  const input = fileInput('Drop a table here', open, (changed) => {
    if (RESHAPING.includes(changed)) columns.clear();
    read();
  });
  const heading = element('div');
  const next = button('Next: train a model', onNext, 'button primary');
  next.hidden = true;

  function open(file: File, example?: Example): void {
    onFile();
    source = { file, example };
    input.show(file);
    columns.clear();
    heading.replaceChildren();
    next.hidden = true;
    void engine.open(file);
    read();
  }

  function read(): void {
    const reading = { ...input.reading(), ...columns.corrections() };
    onTable(undefined);
    clearProblems(columns.element);
    next.disabled = true;
    void activity.run({
      title: 'Reading',
      // Where a cell is at fault, the columns are listed all the same, so that it can be cured there.
      start: () =>
        engine.read(reading).catch(async (error) => {
          const names = await engine.names(reading).catch(() => []);
          throw Object.assign(error, { names });
        }),
      finish(table) {
        const size = `${counted(table.rowCount, 'row')}, ${counted(table.names.length, 'column')}`;
        heading.replaceChildren(element('h3', size), notices(table.notices));
        columns.show(table.names, table.columns);
        Object.assign(next, { hidden: false, disabled: false });
        onTable({ ...source, reading, table });
      },
      fail({ text, options }, error) {
        heading.replaceChildren();
        next.hidden = true;
        columns.show((error as { names?: string[] }).names ?? []);
        input.reveal(options);
        return columns.blame(text);
      },
    });
  }

  const exampleButton = (example: Example): HTMLElement =>
    cardButton(example.title, example.about, () =>
      activity.run({
        title: 'Loading the example',
        start: example.load,
        finish({ default: text }) {
          open(new File([text], example.fileName), example);
          input.element.querySelector('button')?.focus();
        },
      }),
    );

  return {
    element: step(
      'Start with a table',
      'One row for each case, and a column that you want to predict. Text, dates and gaps are fine as they are.',
      input.element,
      activity.element,
      heading,
      columns.element,
      element('div.actions', next),
      element('h3', 'Or try an example'),
      element('div.choices', ...EXAMPLES.map(exampleButton)),
      element('p', element('small', EXAMPLES.flatMap(({ credit }) => credit ?? []).join(' '))),
    ),
    drop: open,
    activity,
  };
}
