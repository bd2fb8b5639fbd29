import { CopseError } from '../../core/errors.js';
import { type Message, worded } from '../../core/message.js';
import { counted, listNames, quote } from '../../core/words.js';
import { checkModel } from '../../model/check-model.js';
import { type Model, rowsFor } from '../../model/model.js';
import { UNSEEN } from '../../table/column.js';
import type { Data } from '../../table/table.js';
import { readTargets, withUnseenLabels } from '../targets.js';
import { InputCheck } from './input-check.js';

/** Notices about how `data` differs from what the model learned from. It need not have the target. */
export function checkData(model: Model, data: Data): string[] {
  checkModel(model);
  const notices = [
    ...new InputCheck(model).add(rowsFor(model, data)).notices(),
    ...labelNotices(model, data),
  ];
  return notices.map((notice) => worded(notice));
}

function labelNotices(model: Model, data: Data): Message[] {
  if (!model.classes) return [];
  let codes: Int32Array;
  try {
    codes = readTargets(model, data) as Int32Array;
  } catch (error) {
    // The features have matched, so what the data lacks is the target.
    if (error instanceof CopseError) return [];
    throw error;
  }
  const rows = counted(codes.filter((code) => code === UNSEEN).length, 'row');
  const labels = withUnseenLabels(model, data, codes).slice(model.classes.length).map(String);
  if (labels.length === 0) return [];
  return [
    `The target ${quote(model.target)} has labels that training never saw, in ${rows}: ${listNames(labels)}.`,
  ];
}
