import { counted, grouped } from '../../core/words.js';
import { treeKindOf } from '../../options/applicability.js';
import { DEEPEST_NODE } from '../../report/data.js';
import { element } from '../../report/view/dom.js';
import { foldingTree } from '../../report/view/folding-tree.js';
import { Activity } from './activity.js';
import { create, field, step } from './controls.js';
import { engine } from './engine.js';
import { gainTable } from './gain-table.js';
import type { PageStep, Trained } from './state.js';

export function treeStep({ model }: Trained): PageStep {
  const { treeCount } = model;
  const hasGains = treeKindOf(model.options) !== 'cart';
  const number = create('input', {
    type: 'number',
    min: '0',
    max: `${treeCount - 1}`,
    value: '0',
    required: true,
  });
  const depth = create('input', {
    type: 'number',
    min: '1',
    max: `${DEEPEST_NODE}`,
    placeholder: 'As many as fit',
  });
  const activity = new Activity();
  const picture = element('div');

  function draw(): void {
    if (!number.reportValidity() || !depth.reportValidity()) return;
    void activity.run({
      title: 'Drawing the tree',
      start: () => engine.tree({ tree: number.valueAsNumber, maxDepth: depth.valueAsNumber || undefined }),
      finish({ tree, steps }) {
        const stepOf = new Map(steps.map((made) => [made.node, made]));
        const describe = ({ id }: { id: number }) => {
          const made = stepOf.get(id);
          return made && gainTable(made, model);
        };
        const drawn = foldingTree(tree, hasGains ? { describe } : {});
        picture.replaceChildren(
          element('div.panel', element('h3', counted(tree.leafCount, 'leaf', 'leaves')), drawn),
        );
        drawn.querySelector<HTMLElement>('button.node')?.click();
      },
    });
  }
  number.onchange = depth.onchange = draw;
  draw();

  const lead = [
    'Each line is a condition, with the answer for the training rows that get there.',
    hasGains ? 'Select a line to see the gains from which its split was chosen.' : '',
  ];
  return {
    element: step(
      treeCount > 1 ? 'Explore the trees' : 'Explore the tree',
      lead.join(' '),
      element(
        'div.fields',
        treeCount > 1 && field(`Tree, from 0 to ${grouped(treeCount - 1)}`, number),
        field('Levels', depth),
      ),
      activity.element,
      picture,
    ),
  };
}
