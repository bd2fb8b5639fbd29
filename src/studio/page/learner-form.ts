import type { Algorithm, LearnerOptions } from '../../index.js';
import { isForest, treeKindOf } from '../../options/applicability.js';
import { element } from '../../report/view/dom.js';
import { type Choice, create, select, setChoices } from './controls.js';
import {
  choiceField,
  numberField,
  type OptionField,
  optionField,
  textField,
  valuesOf,
} from './option-fields.js';
import type { Loaded } from './state.js';
import { LABELS } from './wording.js';

const LEARNERS: readonly (readonly [Algorithm, name: string, about: string])[] = [
  ['forest', 'Random forest', 'Many trees that vote. Start here for accuracy.'],
  ['extra-trees', 'Extra trees', 'A forest that cuts numbers at random.'],
  ['cart', 'CART', 'One tree of yes-or-no questions.'],
  ['c45', 'C4.5', 'One pruned tree, by gain ratio. Classes only.'],
  ['id3', 'ID3', 'The textbook tree, by information gain. Classes only.'],
];

type Fits = (learner: LearnerOptions) => boolean;

const always: Fits = () => true;
const growing =
  (kind: string): Fits =>
  (learner) =>
    treeKindOf(learner) === kind;

/** Each with the learners that it is shown for. */
const tuningFields = (): (readonly [OptionField, Fits])[] => [
  [numberField('trees', '100'), isForest],
  [
    choiceField('base', 'CART', [
      ['c45', 'C4.5'],
      ['id3', 'ID3'],
    ]),
    ({ algorithm = 'forest' }) => algorithm === 'forest',
  ],
  [numberField('sampleRows', 'All'), isForest],
  [numberField('featuresPerSplit', 'Automatic'), isForest],
  [numberField('maxDepth', 'No limit'), always],
  [numberField('minRowsPerLeaf', 'Automatic'), always],
  [choiceField('criterion', 'Gini, or squared error', [['entropy', 'Entropy']]), growing('cart')],
  [choiceField('criterion', 'Information gain', [['gain-ratio', 'Gain ratio']]), growing('id3')],
  [numberField('equalWidthBins', '5', 'Of equal width'), growing('id3')],
  [
    choiceField('prune', 'Automatic', [
      ['true', 'On'],
      ['false', 'Off'],
    ]),
    growing('c45'),
  ],
  [numberField('costComplexity', '0', 'Higher prunes more'), growing('cart')],
  [choiceField('classWeights', 'Equal', [['balanced', 'Balanced']]), always],
  [textField('positive', 'The rarer of two'), always],
  [numberField('seed', '1'), always],
];

export interface LearnerForm {
  readonly element: HTMLElement;
  readonly fields: readonly OptionField[];
  /** Offers the columns that were read. */
  setTable(loaded: Loaded): void;
  learner(): LearnerOptions;
}

export function learnerForm({ example, table }: Loaded): LearnerForm {
  const [target, weights] = [select([]), select([])];
  const main = [
    { ...optionField('target', target), value: () => target.value },
    choiceField('task', 'Detect', [
      ['classification', 'A class'],
      ['regression', 'A number'],
    ]),
  ];
  const tuning = [...tuningFields(), [optionField('weightColumn', weights), always] as const];
  const fields = [...main, ...tuning.map(([field]) => field)];

  const radios = LEARNERS.map(([value]) => create('input', { type: 'radio', name: 'algorithm', value }));
  for (const radio of radios) radio.checked = radio.value === (example?.learner.algorithm ?? 'forest');
  const cards = LEARNERS.map(([, name, about], at) =>
    element('label.choice', radios[at], element('strong', name), element('small', about)),
  );

  function learner(): LearnerOptions {
    const algorithm = radios.find(({ checked }) => checked)?.value as Algorithm;
    return { target: '', ...(algorithm !== 'forest' && { algorithm }), ...valuesOf(fields) };
  }

  /** In order, since which fields are shown depends on `base`, and on whether that is shown. */
  function showFitting(): void {
    for (const [field, fits] of tuning) field.element.hidden = !fits(learner());
  }

  function setTable({ table: { columns } }: Pick<Loaded, 'table'>): void {
    const choices = columns.map(({ name }): Choice => [name, name]);
    const chosen = target.options.length > 0 ? target.value : example?.learner.target;
    setChoices(target, choices);
    target.selectedIndex = columns.findIndex(({ name }) => name === chosen);
    if (target.selectedIndex < 0) target.selectedIndex = columns.length - 1;
    setChoices(weights, [['', 'None'], ...choices.filter((_, at) => columns[at].type === 'numeric')]);
  }

  const form = element(
    'div',
    element('div.fields', ...main.map((field) => field.element)),
    element('fieldset', element('legend', LABELS.algorithm), element('div.choices', ...cards)),
    element(
      'details',
      element('summary', 'More options'),
      element('div.fields', ...tuning.map(([field]) => field.element)),
    ),
  );
  form.onchange = showFitting;
  setTable({ table });
  showFitting();
  return { element: form, fields, setTable, learner };
}
