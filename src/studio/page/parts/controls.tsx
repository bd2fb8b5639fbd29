import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { grouped } from '../../../core/words.js';

export type Choice = readonly [value: string, text: string];

const LISTED_AT_ONCE = 100;

interface ButtonProps {
  readonly isPrimary?: boolean;
  readonly disabled?: boolean;
  readonly children: ComponentChildren;
  onClick(): void;
}

export const Button = ({ isPrimary, ...rest }: ButtonProps) => (
  <button type="button" class={isPrimary ? 'button primary' : 'button'} {...rest} />
);

/** A button as a card, with a line that says more. */
export const CardButton = ({ title, about, onClick }: { title: string; about: string; onClick(): void }) => (
  <button type="button" class="choice" onClick={onClick}>
    <strong>{title}</strong>
    <small>{about}</small>
  </button>
);

export const Step = ({
  title,
  lead,
  children,
}: {
  title: string;
  lead: string;
  children: ComponentChildren;
}) => (
  <section>
    <h2 tabIndex={-1}>{title}</h2>
    <p class="lead">{lead}</p>
    {children}
  </section>
);

export function Folding({
  title,
  isOpen,
  children,
}: {
  title: string;
  isOpen: Signal<boolean>;
  children: ComponentChildren;
}) {
  function remember({ currentTarget }: { currentTarget: HTMLDetailsElement }): void {
    isOpen.value = currentTarget.open;
  }
  return (
    <details open={isOpen.value} onToggle={remember}>
      <summary>{title}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}

/** An error, which brings itself into view. */
export function Problem({ text, id }: { text: string; id?: string }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current?.closest('details')?.setAttribute('open', '');
    element.current?.scrollIntoView({ block: 'nearest' });
  }, [text]);
  return (
    <div class="problem" role="alert" id={id} ref={element}>
      {text}
    </div>
  );
}

export interface FieldProps {
  readonly label: string;
  readonly value: string;
  /** With these it is a menu; otherwise a box to type in. */
  readonly choices?: readonly Choice[];
  readonly placeholder?: string;
  readonly number?: { readonly min?: number; readonly max?: number; readonly step?: 'any' };
  readonly problem?: string;
  /** Whether a problem takes the focus, as one should that comes long after the typing. */
  readonly drawsFocus?: boolean;
  /** Typed text counts only when the user leaves the box or presses Enter. */
  readonly isPatient?: boolean;
  readonly class?: string;
  /** Between the control and its problem. */
  readonly children?: ComponentChildren;
  onValue(text: string, validity: ValidityState): void;
}

export function Field(props: FieldProps) {
  const { label, value, choices, placeholder, number, problem, drawsFocus, isPatient, onValue } = props;
  const id = useId();
  const [typed, setTyped] = useState<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (problem && drawsFocus) document.getElementById(id)?.focus({ preventScroll: true });
  }, [problem]);
  function commit({ currentTarget }: { currentTarget: HTMLInputElement | HTMLSelectElement }): void {
    setTyped(undefined);
    onValue(currentTarget.value, currentTarget.validity);
  }
  const shared = {
    id,
    value: typed ?? value,
    'aria-invalid': problem ? true : undefined,
    'aria-describedby': problem && `${id}-problem`,
  };
  return (
    <div class={props.class ?? 'field'}>
      <label for={id}>{label}</label>
      {choices ? (
        <select {...shared} onChange={commit}>
          {choices.map(([choice, text]) => (
            <option value={choice}>{text}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          {...(number ? ({ type: 'number', ...number } as const) : ({ type: 'text' } as const))}
          placeholder={placeholder}
          spellcheck={false}
          onInput={isPatient ? ({ currentTarget }) => setTyped(currentTarget.value) : commit}
          onChange={isPatient ? commit : undefined}
        />
      )}
      {props.children}
      {problem && <Problem text={problem} id={`${id}-problem`} />}
    </div>
  );
}

/** The whole number in `text`, if it is one and lies in the range. */
export function wholeIn(text: string, { min, max }: { min: number; max: number }): number | undefined {
  return /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
}

/** The first items, at least `least` of them, and a button for more. A table may have 100,000 columns. */
export function useFirst<Item>(items: readonly Item[], least = 0) {
  const [asked, setAsked] = useState(LISTED_AT_ONCE);
  if (least > asked) setAsked(least);
  const left = items.length - asked;
  const more = left > 0 && (
    <Button onClick={() => setAsked(asked + LISTED_AT_ONCE)}>{`Show more (${grouped(left)} left)`}</Button>
  );
  return [items.slice(0, asked), more] as const;
}

export function Check({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={isOn}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}
