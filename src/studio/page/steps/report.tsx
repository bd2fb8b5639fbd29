import { useEffect } from 'preact/hooks';
import { percent } from '../../../report/view/numbers.js';
import { ImportanceBars } from '../../../report/view/reasons/importance-bars.js';
import { Button, Step } from '../parts/controls.js';
import { ModelPanel } from '../parts/model-panel.js';
import { ReportView } from '../parts/report-view.js';
import { useWork } from '../parts/use-work.js';
import { go } from '../state/route.js';
import type { Session } from '../state/session.js';

/** What a model can tell of itself, without any rows. */
function SavedModel({ session }: { session: Session }) {
  const importance = useWork(() => session.held.importance(), [session]).result.value;
  return (
    <Step
      title={session.file.name}
      lead={`A saved model holds no rows. For the full report, score a file that has ${session.model.target.name}.`}
    >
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
  const { report, recipe } = session;
  useEffect(() => {
    if (recipe && report.work.status.value === 'idle') report.make();
  }, []);
  if (!recipe) return <SavedModel session={session} />;
  return (
    <section>
      <ReportView session={session} reporting={report} level={2} />
    </section>
  );
}
