import { grouped } from '../../core/words.js';

export type Child = Node | string | false | null | undefined;

/** `'div.card.wide'` names a tag and its classes. Strings become text, never markup. */
export function element(selector: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = selector.split('.');
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(' ');
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function painted(made: HTMLElement, styles: Partial<CSSStyleDeclaration>): HTMLElement {
  Object.assign(made.style, styles);
  return made;
}

export function card(title: string, caption: string, ...body: Child[]): HTMLElement {
  const heading = element('figcaption', element('strong', title), element('span', caption));
  return element('figure.card', heading, ...body);
}

/** The first row and the first column are headings. It scrolls sideways where it does not fit. */
export function table([head, ...rows]: readonly (readonly Child[])[]): HTMLElement {
  const line = (cells: readonly Child[], tag: string): HTMLElement =>
    element('tr', ...cells.map((cell, at) => element(at === 0 ? 'th' : tag, cell)));
  const body = element('tbody', ...rows.map((cells) => line(cells, 'td')));
  const frame = element('div.scroll', element('table', element('thead', line(head, 'th')), body));
  frame.tabIndex = 0;
  return frame;
}

export function legend(entries: readonly (readonly [colour: string, text: string])[]): HTMLElement {
  const item = ([background, text]: readonly [string, string]): HTMLElement =>
    element('span', painted(element('i'), { background }), text);
  return element('div.legend', ...entries.map(item));
}

/** Three digits, or up to a million all those before the point; a dash where it is undefined. */
export function figure(value: number | null): string {
  if (value === null) return '–';
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  if (size >= 1e6) return size >= 1e9 ? `${figure(value / 1e9)}G` : `${figure(value / 1e6)}M`;
  return size >= 100 ? grouped(Math.round(value)) : size === 0 ? '0' : value.toPrecision(3);
}

export const percent = (share: number | null): string =>
  share === null ? '–' : `${(100 * share).toFixed(1)}%`;

/** A count, or a weight that may have a fraction. */
export const weight = (value: number): string => grouped(Number(value.toFixed(1)));
