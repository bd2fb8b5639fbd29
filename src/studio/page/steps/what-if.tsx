import { useEffect } from 'preact/hooks';
import { grouped } from '../../../core/words.js';
import type { Feature } from '../../../index.js';
import { Prediction, Reasons } from '../parts/answer.js';
import { type Choice, Field, Step, useFirst, wholeIn } from '../parts/controls.js';
import type { Session } from '../state/session.js';
import { textOf, type WhatIf } from '../state/what-if.js';

/** A feature with more categories than this is typed, not picked. */
const MOST_CHOICES = 500;
/** In characters. A longer name takes a row of its own. */
const LONG_NAME = 30;

function FeatureField({ whatIf, feature }: { whatIf: WhatIf; feature: Feature }) {
  const { name, type, categories } = feature;
  const text = whatIf.textOf(feature);
  const isPicked = categories && categories.length <= MOST_CHOICES;
  return (
    <Field
      class={`field ${text === whatIf.originalOf(feature) ? '' : 'changed'} ${name.length > LONG_NAME ? 'wide' : ''}`}
      label={name}
      value={text ?? ''}
      choices={
        isPicked
          ? [['', 'missing'], ...categories.map((label): Choice => [`${label}`, `${label}`])]
          : undefined
      }
      number={type === 'numeric' ? { step: 'any' } : undefined}
      placeholder="missing"
      problem={whatIf.faultOf(feature)}
      onValue={(typed, { badInput }) => whatIf.edit(feature, badInput ? null : typed)}
    />
  );
}

function RowChoice({
  session: { whatIf, model, hasTarget },
  rowCount,
}: {
  session: Session;
  rowCount: number;
}) {
  const { rowNumber, row } = whatIf;
  const range = { min: 1, max: rowCount };
  const actual = textOf(model.target, row.value?.get(model.target.name)) || 'missing';
  function choose(text: string): void {
    const number = wholeIn(text, range);
    rowNumber.value = text;
    if (number) void whatIf.loadRow(number);
  }
  return (
    <>
      <Field
        label={`Row, from 1 to ${grouped(rowCount)}`}
        number={range}
        value={rowNumber.value}
        problem={rowNumber.value && !wholeIn(rowNumber.value, range) ? 'There is no such row.' : undefined}
        onValue={choose}
      />
      {hasTarget && <p class="soft">{`In the table, its ${model.target.name} is ${actual}.`}</p>}
    </>
  );
}

function Answer({ session: { whatIf, model }, spread }: { session: Session; spread: number }) {
  const { cells, answer, reasons, isBusy } = whatIf;
  const about = { target: model.target, spread };
  return (
    <div class="panel answer" aria-busy={isBusy.value}>
      <div role="status">
        {cells.value
          ? answer.value && <Prediction {...answer.value} {...about} />
          : 'No prediction until the marked value is mended.'}
      </div>
      <div class="reasons">
        {cells.value && reasons.value && <Reasons explanation={reasons.value} {...about} />}
      </div>
    </div>
  );
}

export function WhatIfStep({ session }: { session: Session }) {
  const { whatIf, model } = session;
  useEffect(() => whatIf.follow(), []);
  const outline = whatIf.outline.value;
  const [features, more] = useFirst(outline?.features ?? []);
  const start = model.training ? 'Take a row, change its values' : 'Fill in a row’s values';
  return (
    <Step
      title="What if?"
      lead={`${start}, and watch the prediction follow. The most important features come first.`}
    >
      {outline && (
        <div class="what-if">
          <div class="row-form">
            {model.training && <RowChoice session={session} rowCount={model.training.tableRows} />}
            <div class="fields" key={whatIf.row.value}>
              {features.map((feature) => (
                <FeatureField whatIf={whatIf} feature={feature} />
              ))}
            </div>
            {more}
          </div>
          <Answer session={session} spread={outline.spread} />
        </div>
      )}
    </Step>
  );
}
