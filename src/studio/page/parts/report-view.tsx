import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { Report } from '../../../report/view/report.js';
import { go } from '../state/route.js';
import type { Reporting, Session } from '../state/session.js';
import { drift, retrain } from '../state/studio.js';
import { inStudioWords } from '../wording.js';
import { Activity } from './activity.js';
import { Button, Field } from './controls.js';

/** The charts' library is the larger part of the page's code, so it loads only when a report is wanted. */
const view = signal<{ Report: typeof Report } | undefined>(undefined);

export function ReportView({
  session,
  reporting,
  level,
}: {
  session: Session;
  reporting: Reporting;
  level: number;
}) {
  useEffect(() => {
    void import('../../../report/view/report.js').then((loaded) => {
      view.value = loaded;
    });
  }, []);
  const report = reporting.work.result.value;
  const classes = session.model.target.categories?.map(String) ?? [];
  const activity = <Activity work={reporting.work} title="Making the report" again="Make the report" />;
  if (!report || !view.value) return activity;
  const classChoice = classes.length > 1 && (
    <>
      <div class="fields">
        <Field
          label="Class to explain"
          value={reporting.label.value ?? String(report.label)}
          choices={classes.map((label) => [label, label])}
          onValue={(label) => reporting.make(label)}
        />
      </div>
      {activity}
    </>
  );
  const { setup } = session;
  const thresholdChoice = (threshold: number) =>
    setup &&
    !drift.value && (
      <Button
        onClick={() => {
          retrain(setup, { threshold });
          go('Train');
        }}
      >
        Train with this threshold
      </Button>
    );
  const notices = report.messages.map((message) => inStudioWords(message));
  return (
    <view.value.Report
      report={report}
      level={level}
      classChoice={classChoice}
      thresholdChoice={thresholdChoice}
      notices={notices}
    />
  );
}
