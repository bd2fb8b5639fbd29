import { useEffect } from 'preact/hooks';
import { percent } from '../../../report/view/numbers.js';
import { ImportanceBars } from '../../../report/view/reasons/importance-bars.js';
import { Button, Step } from '../parts/controls.js';
import { ModelPanel } from '../parts/model-panel.js';
import { OutlierList } from '../parts/outlier-list.js';
import { ReportView } from '../parts/report-view.js';
import { useWork } from '../parts/use-work.js';
import { go } from '../state/route.js';
import type { Session } from '../state/session.js';

/** What a model can tell of itself, without any rows. */
function SavedModel({ session }: { session: Session }) {
  const { held, model, hasTarget } = session;
  const importance = useWork(() => held.importance(), [session]).result.value;
  const next = hasTarget
    ? `For the full report, score a file that has ${model.target.name}.`
    : 'Score a file to see how strange its rows are.';
  return (
    <Step title={session.file.name} lead={`A saved model holds no rows. ${next}`}>
      <ModelPanel session={session}>
        <Button isPrimary onClick={() => go('Score')}>
          Score a file
        </Button>
        <Button onClick={() => go('Tree')}>Explore the tree</Button>
      </ModelPanel>
      <div class="panel">
        <h3>What the model relies on</h3>
        {importance && <ImportanceBars features={importance} format={percent} />}
      </div>
    </Step>
  );
}

export function ReportStep({ session }: { session: Session }) {
  const { report, setup, hasTarget } = session;
  useEffect(() => {
    if (setup && hasTarget && report.work.status.value === 'idle') report.make();
  }, []);
  if (!setup) return <SavedModel session={session} />;
  if (!hasTarget) {
    return (
      <Step
        title="Outliers"
        lead="The rows that the fewest random cuts set apart. For every row’s score, drop the table under “Score”."
      >
        <div class="panel">
          <OutlierList session={session} />
        </div>
      </Step>
    );
  }
  return (
    <section>
      <ReportView session={session} reporting={report} level={2} />
    </section>
  );
}
