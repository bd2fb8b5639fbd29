import { useEffect, useMemo } from 'preact/hooks';
import { Work } from '../state/work.js';

/** Work that a view needs for itself. It starts afresh whenever `inputs` change, and ends with the view. */
export function useWork<Result>(job: () => Promise<Result>, inputs: readonly unknown[]): Work<Result> {
  const work = useMemo(() => new Work<Result>(), inputs);
  useEffect(() => {
    work.start(job);
    return () => work.reset();
  }, [work]);
  return work;
}
