import { clipped, counted, numberText } from '../../core/words.js';
import type { Cell } from '../../index.js';
import { element, table } from '../../report/view/dom.js';
import type { Scored } from '../engine/scoring.js';
import { Activity } from './activity.js';
import { button, notices, save, stemOf, step } from './controls.js';
import { engine } from './engine.js';
import { fileInput } from './file-input.js';
import { reportOn } from './report-step.js';
import { headlineScores } from './scores.js';
import type { PageStep, Trained } from './state.js';

const MOST_CHARACTERS = 40;

function cellText(cell: Cell): string {
  const isLong = typeof cell === 'number' && String(cell).length > 12 && !Number.isInteger(cell);
  return clipped(isLong ? numberText(cell) : String(cell ?? ''), MOST_CHARACTERS);
}

function resultOf({ rowCount, scores, preview, csv, notices: said }: Scored, file: File): HTMLElement {
  const report = element('div');
  const download = () => save(csv, `${stemOf(file)}-predictions.csv`);
  const showReport = button('Report on these rows', () => report.replaceChildren(reportOn('scored')));
  return element(
    'div',
    element(
      'div.panel',
      element('h3', `Predictions for ${counted(rowCount, 'row')}`),
      notices(said),
      scores && headlineScores(scores),
      element('div.sheet', table(preview.map((cells) => cells.map(cellText)))),
      element(
        'div.actions',
        button('Download the predictions', download, 'button primary'),
        scores && showReport,
      ),
    ),
    report,
  );
}

export function scoreStep({ model, loaded }: Trained): PageStep {
  let file: File;
  const activity = new Activity();
  const result = element('div');
  const input = fileInput('Drop new rows here', open, score);

  function open(chosen: File): void {
    file = chosen;
    input.show(file);
    score();
  }

  function score(): void {
    const reading = { header: loaded.reading.header, ...input.reading() };
    result.replaceChildren();
    void activity.run({
      title: 'Predicting',
      start: (...watcher) => engine.score(file, reading, ...watcher),
      finish: (scored) => result.append(resultOf(scored, file)),
      fail({ options }) {
        input.reveal(options);
        return false;
      },
      cancelled() {},
    });
  }

  return {
    element: step(
      'Score another file',
      `It needs the columns that the model learned from. If it has ${model.target} too, you also see how well the model does.`,
      input.element,
      activity.element,
      result,
    ),
    drop: open,
  };
}
