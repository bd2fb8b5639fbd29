import { element } from '../../report/view/dom.js';
import { Activity } from './activity.js';
import { button } from './controls.js';
import { engine } from './engine.js';
import type { PageStep } from './state.js';

/** Starts making the report on the given rows, and draws it when it is ready. */
export function reportOn(rows: 'training' | 'scored'): HTMLElement {
  const activity = new Activity();
  const container = element('div');
  function make(): void {
    container.replaceChildren();
    void activity.run({
      title: 'Making the report',
      // The charts' library is the larger part of the page's code, so it loads only now.
      start: (...watcher) =>
        Promise.all([engine.report(rows, ...watcher), import('../../report/view/render.js')]),
      finish: ([report, { renderReport }]) =>
        renderReport(container, report, { showsTree: false, headingLevel: rows === 'scored' ? 3 : 2 }),
      cancelled() {
        const again = button('Make the report', make);
        container.append(again);
        again.focus();
      },
    });
  }
  make();
  return element('div', activity.element, container);
}

export const reportStep = (): PageStep => ({ element: element('section', reportOn('training')) });
