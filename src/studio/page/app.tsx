import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, Problem } from './parts/controls.js';
import { hasEngineFailed } from './state/engine.js';
import { go, isOpen, STEPS, step } from './state/route.js';
import { adoptSource, drift, session, training } from './state/studio.js';
import { DownloadStep } from './steps/download.js';
import { ReportStep } from './steps/report.js';
import { ScoreStep } from './steps/score.js';
import { TableStep } from './steps/table.js';
import { TrainStep } from './steps/train.js';
import { TreeStep } from './steps/tree.js';
import { WhatIfStep } from './steps/what-if.js';

const MODEL_STEPS = {
  Report: ReportStep,
  Tree: TreeStep,
  'What if': WhatIfStep,
  Score: ScoreStep,
  Download: DownloadStep,
};

export const StepButtons = () => (
  <>
    {STEPS.map((name) => (
      <button
        type="button"
        disabled={!isOpen(name)}
        aria-current={name === step.value ? 'step' : undefined}
        onClick={() => go(name)}
      >
        {name}
      </button>
    ))}
  </>
);

function DriftNotice() {
  const learnedFrom = session.value?.setup?.source;
  if (!drift.value || !learnedFrom) return null;
  if (drift.value === 'other reading') {
    return (
      <p class="notice drift">The table has changed since this model. Train again to use the changes.</p>
    );
  }
  return (
    <p class="notice drift">
      {`The model is still the one from ${learnedFrom.file.name}, until you train another.`}
      <Button onClick={() => adoptSource(learnedFrom)}>Go back to its table</Button>
    </p>
  );
}

function CurrentStep() {
  const name = step.value;
  if (name === 'Train') return <TrainStep />;
  if (name === 'Table' || !session.value) return <TableStep />;
  const ModelStep = MODEL_STEPS[name];
  return <ModelStep key={session.value} session={session.value} />;
}

export function App() {
  const lastStep = useRef(step.value);
  useLayoutEffect(() => {
    document.title = `${step.value} · copse studio`;
    if (lastStep.current === step.value) return;
    lastStep.current = step.value;
    (document.querySelector<HTMLElement>('main h2[tabindex]') ?? document.querySelector('main'))?.focus({
      preventScroll: true,
    });
    scrollTo(0, 0);
  }, [step.value]);
  return (
    <>
      {hasEngineFailed.value && (
        <Problem text="The studio’s worker has failed. Reload the page, in an up-to-date browser." />
      )}
      {training.status.value === 'running' && step.value !== 'Train' && (
        <p class="notice drift">A new model is being trained, and will take over when it is ready.</p>
      )}
      <DriftNotice />
      <CurrentStep />
    </>
  );
}
