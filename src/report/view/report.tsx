import type { ComponentChild } from 'preact';
import { counted } from '../../core/words.js';
import type { ReportData } from '../data.js';
import { Card, Heading } from './parts.js';
import { ReasonSection } from './reasons/section.js';
import type { ThresholdChoice } from './scores/probability-cards.js';
import { ScoreSection } from './scores/section.js';
import { TreeBrowser } from './tree/browser.js';
import { depthsOf } from './tree/shape.js';
import { learnerText, RESAMPLED } from './wording.js';

interface ReportProps {
  readonly report: ReportData;
  /** Of the title; sections are one below. */
  readonly level: number;
  readonly showsTree?: boolean;
  /** A control for the class that is explained, in a page that can make the report again. */
  readonly classChoice?: ComponentChild;
  readonly thresholdChoice?: ThresholdChoice;
  /** The model's notices, for a page that words settings in its own way. */
  readonly notices?: readonly string[];
}

function TreeSection({ report: { tree, treeCount }, level }: ReportProps) {
  const leaves = counted(tree.leafCount, 'leaf', 'leaves');
  const isForest = treeCount > 1;
  const caption = isForest
    ? `It has ${leaves}, and the other trees differ. ${RESAMPLED}`
    : 'Each line is a condition, with the answer for the training rows that get there.';
  const source = {
    classes: tree.classes,
    depths: depthsOf(tree.nodes),
    nodesAt: async (positions: readonly number[]) => positions.map((position) => tree.nodes[position]),
  };
  return (
    <>
      <Heading level={level} class="heading">
        {isForest ? 'One tree' : 'The tree'}
      </Heading>
      <div class="grid">
        <Card title={isForest ? `The first of ${counted(treeCount, 'tree')}` : leaves} caption={caption}>
          <TreeBrowser source={source} />
        </Card>
      </div>
    </>
  );
}

export function Report({
  report,
  level,
  showsTree,
  classChoice,
  thresholdChoice,
  notices = report.notices,
}: ReportProps) {
  const settings = Object.entries(report.options).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const table = `${counted(report.trainingRows, 'row')} and ${counted(report.featureCount, 'feature')}`;
  return (
    <article class="copse-report">
      <Heading level={level} class="title">{`Predicting ${report.target}`}</Heading>
      <p>{`${learnerText(report)}, learned from ${table}.`}</p>
      <ScoreSection report={report} level={level + 1} thresholdChoice={thresholdChoice} />
      <ReasonSection report={report} level={level + 1} classChoice={classChoice} />
      {showsTree && <TreeSection report={report} level={level + 1} />}
      <details class="details">
        <summary>How the model was trained</summary>
        <p>{settings.join(', ')}</p>
        {notices.map((notice) => (
          <p>{notice}</p>
        ))}
      </details>
    </article>
  );
}
