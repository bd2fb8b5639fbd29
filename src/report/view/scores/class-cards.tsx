import type { ClassificationScores } from '../../../tasks/scores.js';
import { figure, percent, weight } from '../numbers.js';
import { Card, Table } from '../parts.js';
import { ACCENT, HIGH } from '../styles.js';

const FEW_CLASSES = 5;
const MOST_CLASS_LINES = 30;

function Matrix({ scores: { classes, confusion, perClass } }: { scores: ClassificationScores }) {
  const cell = (count: number, actual: number, predicted: number) => {
    const strength = count === 0 ? 0 : 8 + (62 * count) / perClass[actual].support;
    const background = `color-mix(in srgb, ${actual === predicted ? ACCENT : HIGH} ${strength}%, transparent)`;
    return <span style={{ background }}>{count === 0 ? '·' : weight(count)}</span>;
  };
  const rows = (confusion ?? []).map((counts, actual) => [
    <span>{String(classes[actual])}</span>,
    ...counts.map((count, predicted) => cell(count, actual, predicted)),
  ]);
  const kind = classes.length > FEW_CLASSES ? 'matrix dense' : 'matrix';
  return <Table kind={kind} head={['', ...classes.map(String)]} rows={rows} />;
}

export function ClassCards({ scores, source }: { scores: ClassificationScores; source: string }) {
  const { perClass, confusion } = scores;
  const isFew = perClass.length <= FEW_CLASSES;
  const isCut = perClass.length > MOST_CLASS_LINES;
  const listed = isCut
    ? perClass.toSorted((a, b) => b.support - a.support).slice(0, MOST_CLASS_LINES)
    : perClass;
  const rows = listed.map(({ label, support, precision, recall, f1, auc }) => [
    String(label),
    weight(support),
    ...[precision, recall, f1].map(percent),
    figure(auc),
  ]);
  const classes = (
    <Table kind="short" head={['class', 'rows', 'precision', 'recall', 'F1', 'AUC']} rows={rows} />
  );
  const which = isCut ? `The ${listed.length} commonest of ${perClass.length}` : 'Each against the rest';
  return (
    <>
      {confusion && (
        <Card
          title="Confusion matrix"
          caption={`Actual classes down, predicted across; ${source}.`}
          isWide={!isFew}
        >
          <Matrix scores={scores} />
          {isFew && classes}
        </Card>
      )}
      {!isFew && (
        <Card title="Classes" caption={`${which}; ${source}.`}>
          {classes}
        </Card>
      )}
    </>
  );
}
