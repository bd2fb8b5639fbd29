import { counted } from '../../core/words.js';
import { TREE_NAMES } from '../../options/applicability.js';
import type { ReportData } from '../data.js';
import { type Child, card, element } from './dom.js';
import { type FoldingTreeOptions, foldingTree } from './folding-tree.js';
import { reasonSection } from './reason-section.js';
import { scoreSection } from './score-section.js';
import { adoptStyles } from './styles.js';

export interface RenderOptions extends FoldingTreeOptions {
  /** Of the title; sections are one below. The default is 2. */
  headingLevel?: number;
  /** False leaves the tree out, for a page that shows `foldingTree` elsewhere. */
  showsTree?: boolean;
}

function learnerText({ options: { algorithm = 'forest', base = 'cart' }, treeCount }: ReportData): string {
  if (algorithm === 'extra-trees') return `A forest of ${counted(treeCount, 'extra tree')}`;
  if (algorithm === 'forest') return `A random forest of ${counted(treeCount, `${TREE_NAMES[base]} tree`)}`;
  return `One ${TREE_NAMES[algorithm]} tree`;
}

function treeCard({ tree, treeCount }: ReportData, options: FoldingTreeOptions): HTMLElement {
  const leaves = counted(tree.leafCount, 'leaf', 'leaves');
  const caption =
    treeCount > 1
      ? `It has ${leaves}, and counts a row as often as it was drawn. The other trees differ.`
      : 'Each line is a condition, with the answer for the training rows that get there.';
  const title = treeCount > 1 ? `The first of ${counted(treeCount, 'tree')}` : leaves;
  return element('div.grid', card(title, caption, foldingTree(tree, options)));
}

function trainingDetails({ options, notices }: ReportData): Child {
  const settings = Object.entries(options).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return element(
    'details.details',
    element('summary', 'How the model was trained'),
    element('p', settings.join(', ')),
    ...notices.map((notice) => element('p', notice)),
  );
}

/** Draws what `reportData` returned into `container`, in place of what was there. */
export function renderReport(container: Element, report: ReportData, options: RenderOptions = {}): void {
  const { headingLevel = 2, showsTree = true } = options;
  const heading = (text: string): HTMLElement => element(`h${headingLevel + 1}.heading`, text);
  const table = `${counted(report.trainingRows, 'row')} and ${counted(report.featureCount, 'feature')}`;
  adoptStyles();
  container.replaceChildren(
    element(
      'article.copse-report',
      element(`h${headingLevel}.title`, `Predicting ${report.target}`),
      element('p', `${learnerText(report)}, learned from ${table}.`),
      ...scoreSection(report, heading),
      ...reasonSection(report, heading),
      ...(showsTree
        ? [heading(report.treeCount > 1 ? 'One tree' : 'The tree'), treeCard(report, options)]
        : []),
      trainingDetails(report),
    ),
  );
}
