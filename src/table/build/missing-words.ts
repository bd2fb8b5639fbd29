import { foldCategory } from '../cells.js';
import type { Spelling } from '../column.js';
import type { ColumnPlan, SourceFacts } from '../infer/column-plan.js';

/** The read options for missing values, as a column's spelling keeps them. */
export function missingSpelling({ missing = [], usualMissing = true }: SourceFacts): Spelling {
  return {
    ...(!usualMissing && { missing: [] }),
    ...(missing.length > 0 && { alsoMissing: [...new Set(missing.map(foldCategory))] }),
  };
}

/** What is missing in this column: the words of the read options, and those that its model knows. */
export function missingWords({ feature }: ColumnPlan, source: SourceFacts): Spelling {
  const alsoMissing = [missingSpelling(source), feature?.spelling].flatMap((one) => one?.alsoMissing ?? []);
  return { missing: feature?.spelling?.missing, ...(alsoMissing.length > 0 && { alsoMissing }) };
}
