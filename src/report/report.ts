import { checkModel } from '../model/check-model.js';
import type { Model } from '../model/model.js';
import { checked } from '../options/option.js';
import { BOOLEAN, LABEL } from '../options/rules.js';
import { RUN_OPTIONS } from '../options/run.js';
import type { RunOptions } from '../parallel/plan.js';
import type { Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import type { ReportData } from './data.js';

export interface ReportOptions extends RunOptions {
  /** The class whose probability is explained: by default `positive`, or else the commonest. */
  label?: Label;
  /** Also show the nodes, categories and classes of fewer than three rows, which give those rows away. */
  smallGroups?: boolean;
}

/** All that a report shows, as plain JSON. `data` needs the target. */
export async function reportData(model: Model, data: Data, options: ReportOptions = {}): Promise<ReportData> {
  checkModel(model);
  const { label, smallGroups, ...run } = checked(
    { label: LABEL, smallGroups: BOOLEAN, ...RUN_OPTIONS },
    options,
  );
  const { gatherReport } = await import('./gather.js');
  const { withoutSmallGroups } = await import('./privacy/privacy.js');
  const report = await gatherReport(model, data, label, run);
  return smallGroups ? report : withoutSmallGroups(report, model, data);
}

/** One HTML page that needs no other file and no network. */
export async function toReport(model: Model, data: Data, options: ReportOptions = {}): Promise<string> {
  const report = await reportData(model, data, options);
  const { pageOf } = await import('./html.js');
  return pageOf(report);
}
