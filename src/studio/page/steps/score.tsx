import { clipped, counted, numberText } from '../../../core/words.js';
import type { Cell } from '../../../index.js';
import { FILE_OPTIONS } from '../../../read/options.js';
import { Table } from '../../../report/view/parts.js';
import type { Explaining, Scored } from '../../engine/scoring.js';
import { save } from '../files.js';
import { Activity, Notices } from '../parts/activity.js';
import { Button, Check, Step } from '../parts/controls.js';
import { Downloads } from '../parts/downloads.js';
import { DropZone, ReadingFields } from '../parts/file-input.js';
import { ReportView } from '../parts/report-view.js';
import { HeadlineScores } from '../parts/scores.js';
import type { Session } from '../state/session.js';

const MOST_CHARACTERS = 60;

function cellText(cell: Cell): string {
  const isLong = typeof cell === 'number' && String(cell).length > 12 && !Number.isInteger(cell);
  return clipped(
    isLong ? numberText(cell, Math.min(Math.abs(cell), 0.1)) : String(cell ?? ''),
    MOST_CHARACTERS,
  );
}

function Result({ session, scored }: { session: Session; scored: Scored }) {
  const { scoredReport: reporting, model } = session;
  const { rowCount, scores, notices, preview, predictions, extension } = scored;
  const stem = session.stem(session.scoring.file.value);
  const reportName = `${stem}-scores.html`;
  const [head, ...rows] = preview.map((cells) => cells.map(cellText));
  return (
    <>
      <div class="panel">
        <h3>{`Predictions for ${counted(rowCount, 'row')}`}</h3>
        <Notices messages={notices} offered={FILE_OPTIONS} />
        {scores && (
          <HeadlineScores scores={scores} model={model} how={`Scored on ${counted(scores.rows, 'row')}.`} />
        )}
        <div class="sheet">
          <Table head={head} rows={rows} />
        </div>
        <div class="actions">
          <Button isPrimary onClick={() => save(predictions, `${stem}-predictions.${extension}`)}>
            Download the predictions
          </Button>
          {scores && (
            <>
              <Button onClick={() => reporting.make()}>Report on these rows</Button>
              <Button onClick={() => session.download(reportName, (run) => reporting.page(run))}>
                Download the report
              </Button>
            </>
          )}
        </div>
        <Downloads session={session} names={[reportName]} />
      </div>
      {reporting.work.status.value !== 'idle' && (
        <ReportView session={session} reporting={reporting} level={3} />
      )}
    </>
  );
}

const REASON_COUNT = 3;

/** Off at first, since explaining a row takes far longer than predicting it. */
function ExplainingFields({ session }: { session: Session }) {
  const { explaining, file } = session.scoring;
  function ask(change: Explaining): void {
    explaining.value = { ...explaining.value, ...change };
    if (file.value) session.score();
  }
  return (
    <div class="actions">
      <Check
        label={`Add each row's ${REASON_COUNT} strongest reasons`}
        isOn={Boolean(explaining.value.reasons)}
        onChange={(isOn) => ask({ reasons: isOn ? REASON_COUNT : undefined })}
      />
      <Check
        label="Add SHAP values"
        isOn={Boolean(explaining.value.shap)}
        onChange={(shap) => ask({ shap })}
      />
    </div>
  );
}

export function ScoreStep({ session }: { session: Session }) {
  const { file, form, work } = session.scoring;
  const outcome = session.hasTarget
    ? `If it has ${session.model.target.name} too, you also see how well the model does.`
    : 'Each row gets a score from 0 to 1, higher for stranger rows.';
  return (
    <Step title="Score another file" lead={`It needs the columns that the model learned from. ${outcome}`}>
      <DropZone
        invitation="Drop new rows here"
        file={file.value}
        onFile={(chosen) => session.score(chosen)}
      />
      <ExplainingFields session={session} />
      <Activity work={work} title="Predicting" offered={FILE_OPTIONS} />
      {file.value && (
        <ReadingFields form={form} failure={work.failure.value} onChange={() => session.score()} />
      )}
      {work.result.value && <Result session={session} scored={work.result.value} />}
    </Step>
  );
}
