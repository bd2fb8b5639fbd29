/** The page's one state: a table to learn from, and a model. Neither is lost when the other changes. */
import { computed, effect, signal } from '@preact/signals';
import { releaseProxy } from 'comlink';
import type { LearnerOptions } from '../../../index.js';
import type { Example } from '../examples.js';
import { engine } from './engine.js';
import { Session } from './session.js';
import { type Setup, Source } from './source.js';
import { Work } from './work.js';

export const source = signal<Source | undefined>(undefined);
export const session = signal<Session | undefined>(undefined);
export const opening = new Work<Source | Session>();
export const training = new Work<Session>();

export const hasUnsavedModel = computed(() => session.value?.isSaved.value === false);

/** How the table differs from the one that the model learned from, if it does. */
export const drift = computed(() => {
  const setup = session.value?.setup;
  if (!setup) return undefined;
  if (setup.source !== source.value) return 'other file';
  const { reading, table } = setup.source;
  const isSame = JSON.stringify(table.value?.reading) === JSON.stringify(setup.reading);
  return isSame || reading.status.value === 'running' ? undefined : 'other reading';
});

// A message about training is answered by any change to the table or the form.
effect(() => {
  void [source.value?.table.value, source.value?.learnerForm.texts.value];
  training.dismiss();
});

export function adoptSource(next: Source): void {
  const last = source.value;
  const isNeeded = last === session.value?.setup?.source || training.status.value === 'running';
  if (!isNeeded) last?.held[releaseProxy]();
  source.value = next;
}

function adoptSession(next: Session): void {
  session.value?.close();
  session.value = next;
}

async function opened(file: File, example?: Example): Promise<Source | Session> {
  if (!(await engine.isModel(file))) return new Source(file, await engine.openTable(file), example);
  const held = await engine.openModel(file);
  return new Session(held, await held.summary(), file);
}

/** Takes a table or a saved model. */
export function openFile(file: File): void {
  opening.start(
    () => opened(file),
    (made) => {
      const question = `Open ${file.name}? The model that you trained has not been downloaded, and will be lost.`;
      if (made instanceof Source) adoptSource(made);
      else if (!hasUnsavedModel.value || confirm(question)) adoptSession(made);
    },
  );
}

export function openExample(example: Example): void {
  opening.start(
    async () => opened(new File([(await example.load()).default], example.fileName), example),
    (made) => adoptSource(made as Source),
  );
}

export function train(from: Source): void {
  training.start(async (run) => {
    const { held, setup } = await from.train(run);
    return new Session(held, await held.summary(), from.file, setup);
  }, adoptSession);
}

/** Trains a model again with some options changed, whatever has been typed into the form since. */
export function retrain({ source: from, learner }: Setup, changes: Partial<LearnerOptions>): void {
  from.learnerForm.show({ ...learner, ...changes });
  train(from);
}
