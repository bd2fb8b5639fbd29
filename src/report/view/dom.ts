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
