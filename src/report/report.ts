import { checkModel, type Model } from '../model/model.js';
import { checked } from '../options/option.js';
import { LABEL } from '../options/rules.js';
import { RUN_OPTIONS } from '../options/run.js';
import type { RunOptions } from '../parallel/plan.js';
import type { Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import type { ReportData } from './data.js';

export interface ReportOptions extends RunOptions {
  /** The class whose probability is explained: by default `positive`, or else the commonest. */
  label?: Label;
}

/** All that a report shows, as plain JSON. `data` needs the target. */
export async function reportData(model: Model, data: Data, options: ReportOptions = {}): Promise<ReportData> {
  checkModel(model);
  const { label, ...run } = checked({ label: LABEL, ...RUN_OPTIONS }, options);
  const { gatherReport } = await import('./gather.js');
  return gatherReport(model, data, label, run);
}

/** One HTML page that needs no other file and no network. */
export async function toReport(model: Model, data: Data, options: ReportOptions = {}): Promise<string> {
  const report = await reportData(model, data, options);
  const { pageOf } = await import('./html.js');
  return pageOf(report);
}
