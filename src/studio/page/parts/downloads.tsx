import type { Session } from '../state/session.js';
import { Activity } from './activity.js';

/** The progress and the errors of those of a model's downloads that have these names. */
export const Downloads = ({ session, names }: { session: Session; names: readonly string[] }) => (
  <>
    {names.map((name) => {
      const work = session.downloads.value.get(name);
      return work && <Activity key={name} work={work} title={`Writing ${name}`} />;
    })}
  </>
);
