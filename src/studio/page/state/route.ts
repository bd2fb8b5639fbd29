/** Each step has an address, such as #what-if, so that Back and Forward work. */
import { signal } from '@preact/signals';
import { session, source } from './studio.js';

export const STEPS = ['Table', 'Train', 'Report', 'Tree', 'What if', 'Score', 'Download'] as const;
type StepName = (typeof STEPS)[number];

export const step = signal<StepName>('Table');

const addressOf = (name: StepName): string => `#${name.toLowerCase().replace(' ', '-')}`;

export function isOpen(name: StepName): boolean {
  if (name === 'Train') return Boolean(source.value?.table.value ?? session.value?.setup);
  return name === 'Table' || Boolean(session.value);
}

export function go(name: StepName): void {
  if (name !== step.value) history.pushState(null, '', addressOf(name));
  step.value = name;
}

/** An address that has nothing to show yet, as after a reload, leads to the first step. */
export function followAddress(): void {
  step.value = STEPS.find((name) => addressOf(name) === location.hash && isOpen(name)) ?? 'Table';
  history.replaceState(null, '', addressOf(step.value));
}
