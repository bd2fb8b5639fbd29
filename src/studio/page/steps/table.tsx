import { counted } from '../../../core/words.js';
import { valuesText } from '../../../describe/column-summary.js';
import type { ColumnType } from '../../../index.js';
import { EXAMPLES } from '../examples.js';
import { Activity, Notices } from '../parts/activity.js';
import { Button, CardButton, type Choice, Field, Problem, Step, useFirst } from '../parts/controls.js';
import { chooseFile, DropZone, ReadingFields } from '../parts/file-input.js';
import { go } from '../state/route.js';
import type { Source } from '../state/source.js';
import { openExample, openFile, opening, session, source } from '../state/studio.js';
import { FIELDS, inStudioWords, TYPE_NAMES } from '../wording.js';

const CORRECTIONS: readonly Choice[] = [...Object.entries(TYPE_NAMES), ['ignore', FIELDS.ignore.label]];

function SourceView({ source }: { source: Source }) {
  const { reading, fileForm, corrections } = source;
  const { names = [], table } = (!reading.failure.value && reading.result.value) || {};
  const failure = source.failure.value;
  const problem = failure && inStudioWords(failure);
  const blamed = failure?.details?.column === undefined ? -1 : names.indexOf(failure.details.column);
  const [listed, more] = useFirst(names, blamed + 1);
  const columns = new Map(table?.columns.map((column) => [column.name, column]));
  const line = (name: string, at: number) => {
    const column = columns.get(name);
    const correction = corrections.value.get(name) ?? '';
    return (
      <li>
        <Field
          class="column"
          label={name || '(no name)'}
          value={correction}
          choices={[
            ['', column && !correction ? `${TYPE_NAMES[column.type]} (detected)` : 'Detect'],
            ...CORRECTIONS,
          ]}
          problem={at === blamed ? problem : undefined}
          drawsFocus
          onValue={(chosen) => source.correct(name, chosen as ColumnType)}
        >
          <small>
            {column && (column.gaps > 0 ? counted(column.gaps, 'missing value') : 'no missing values')}
          </small>
          <small>
            {column && valuesText(column)}
            {column?.identifier && (
              <em> Looks like an identifier, so training leaves it out unless you choose its type.</em>
            )}
          </small>
        </Field>
      </li>
    );
  };
  return (
    <>
      {problem && blamed < 0 && <Problem text={problem} />}
      <ReadingFields form={fileForm} failure={failure} onChange={() => source.read()} />
      <Activity work={reading} title="Reading" again={false} hidesFailure />
      {table && <h3>{`${counted(table.rowCount, 'row')}, ${counted(names.length, 'column')}`}</h3>}
      <Notices messages={table?.notices ?? []} />
      {names.length > 0 && <ul class="columns">{listed.map(line)}</ul>}
      {more}
      {table && (
        <div class="actions">
          <Button isPrimary disabled={!source.table.value} onClick={() => go('Train')}>
            Next: train a model
          </Button>
        </div>
      )}
    </>
  );
}

function SavedModel() {
  const opened = session.value?.setup ? undefined : session.value;
  return (
    <div class="actions">
      <Button onClick={chooseFile}>Open a saved model</Button>
      <span class="soft">{opened ? `${opened.file.name} is open.` : 'A .copse file needs no table.'}</span>
    </div>
  );
}

export const TableStep = () => (
  <Step
    title="Start with a table"
    lead="One row for each case, and a column that you want to predict. Text, dates and missing values are fine as they are."
  >
    <DropZone invitation="Drop a table here" file={source.value?.file} onFile={openFile} />
    <Activity work={opening} title="Opening" again={false} />
    {source.value && <SourceView key={source.value} source={source.value} />}
    <h3>Or try an example</h3>
    <div class="choices">
      {EXAMPLES.map((example) => (
        <CardButton title={example.title} about={example.about} onClick={() => openExample(example)} />
      ))}
    </div>
    <p>
      <small>{EXAMPLES.flatMap(({ credit }) => credit ?? []).join(' ')}</small>
    </p>
    <h3>Or go on with a model</h3>
    <SavedModel />
  </Step>
);
