import { counted, grouped } from '../../../core/words.js';
import { go } from '../state/route.js';
import type { Session } from '../state/session.js';
import { Activity } from './activity.js';
import { Button } from './controls.js';

/** The strangest of the rows that an isolation forest learned from. */
export function OutlierList({ session: { outliers, whatIf }, most }: { session: Session; most?: number }) {
  const listed = outliers.result.value?.slice(0, most);
  if (!listed) return <Activity work={outliers} title="Seeking outliers" />;
  function open(row: number): void {
    whatIf.rowNumber.value = `${row + 1}`;
    void whatIf.loadRow(row + 1).then(() => go('What if'));
  }
  return (
    <>
      <p>
        <small>{`The strangest ${counted(listed.length, 'row')}. Ordinary rows score up to about 0.5, and the limit is 1.`}</small>
      </p>
      <ol class="outliers">
        {listed.map(({ row, score, reasons }) => (
          <li class="outlier">
            <Button onClick={() => open(row)}>{`Row ${grouped(row + 1)}`}</Button>
            <strong>{score.toFixed(3)}</strong>
            <ul>
              {reasons.map(({ text }) => (
                <li>{text}</li>
              ))}
            </ul>
          </li>
        ))}
      </ol>
    </>
  );
}
