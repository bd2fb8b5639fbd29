import { grouped } from '../../core/words.js';
import { type Child, element } from '../../report/view/dom.js';
import { inStudioWords } from './wording.js';

export type Choice = readonly [value: string, text: string];
export type Control = HTMLInputElement | HTMLSelectElement;

const LISTED_AT_ONCE = 100;
let lastId = 0;

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text: string, onclick: () => void, className = 'button'): HTMLButtonElement {
  return create('button', { type: 'button', className, onclick }, text);
}

/** A button as a card, with a line that says more. */
export function cardButton(title: string, about: string, onclick: () => void): HTMLButtonElement {
  const words = [element('strong', title), element('small', about)];
  return create('button', { type: 'button', className: 'choice', onclick }, ...words);
}

/** Keeps the value if it is still among the choices. */
export function setChoices(control: HTMLSelectElement, choices: readonly Choice[]): void {
  const kept = control.value;
  control.replaceChildren();
  for (const [value, text] of choices) control.add(new Option(text, value, false, value === kept));
}

export function select(choices: readonly Choice[]): HTMLSelectElement {
  const control = document.createElement('select');
  setChoices(control, choices);
  return control;
}

export function labelFor(control: Control, text: string): HTMLLabelElement {
  control.id = `control-${++lastId}`;
  return create('label', { htmlFor: control.id }, text);
}

export function field(label: string, control: Control, hint?: string): HTMLElement {
  return element('div.field', labelFor(control, label), control, hint && element('small', hint));
}

export function problem(text: string): HTMLElement {
  return create('div', { className: 'problem', role: 'alert', id: `problem-${++lastId}` }, text);
}

/** Shows `text` under a control, until `clearProblems` is called on something around it. */
export function blame(control: Control, text: string): void {
  const message = problem(text);
  control.parentElement?.append(message);
  control.ariaInvalid = 'true';
  control.setAttribute('aria-describedby', message.id);
  control.closest('details')?.setAttribute('open', '');
}

export function clearProblems(around: Element): void {
  for (const message of around.querySelectorAll('.problem')) message.remove();
  for (const control of around.querySelectorAll('[aria-invalid]')) control.ariaInvalid = null;
}

export const notices = (texts: readonly string[]): HTMLElement =>
  element('div', ...texts.map((text) => element('p.notice', inStudioWords(text).text)));

/** Fills `list` with the first items, and returns a button for more. A table may have 100,000 columns. */
export function listInParts<Item>(
  list: Element,
  items: readonly Item[],
  draw: (item: Item) => Node,
): HTMLElement {
  const more = button('', () => addPart());
  function addPart(): void {
    const start = list.childElementCount;
    list.append(...items.slice(start, start + LISTED_AT_ONCE).map(draw));
    more.textContent = `Show more (${grouped(items.length - list.childElementCount)} left)`;
    more.hidden = list.childElementCount === items.length;
  }
  addPart();
  return more;
}

export function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** "sales.csv.gz" as "sales". */
export const stemOf = ({ name }: File): string => name.replace(/(?<=.)\.\w+(\.gz)?$/, '');

export function step(title: string, lead: string, ...body: Child[]): HTMLElement {
  return element('section', create('h2', { tabIndex: -1 }, title), element('p.lead', lead), ...body);
}
