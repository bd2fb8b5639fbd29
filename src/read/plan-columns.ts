import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { listNames, quote } from '../core/words.js';
import { findColumn } from '../table/cells.js';
import { chooseColumns } from '../table/choose-columns.js';
import type { ColumnPlan, Declaration } from '../table/infer/column-plan.js';
import type { ReadOptions, Schema } from './options.js';
import type { Sheet } from './sheet.js';

/** The name under which pandas stores an index that has none. */
const PANDAS_INDEX = /^__index_level_\d+__$/;

/** A sheet's column that is to be read. */
export interface PlannedColumn {
  readonly index: number;
  readonly plan: ColumnPlan;
}

export function checkUnique(names: readonly string[], indices: readonly number[]): void {
  const lastIndex = new Map(names.map((name, index) => [name, index]));
  const repeated = new Set(names.filter((name, index) => lastIndex.get(name) !== index));
  const name = names[indices.find((index) => repeated.has(names[index])) ?? -1];
  if (name === undefined) return;
  const positions = `Columns ${names.indexOf(name) + 1} and ${names.lastIndexOf(name) + 1}`;
  throw new CopseError('AMBIGUOUS_DATA', `${positions} are both named ${quote(name)}.`, {
    column: name,
    cures: [
      'rename one',
      phrase`use ${setting('numberRepeats', true)}`,
      phrase`pass ${setting('header', false)} if the file has no header`,
    ],
  });
}

function planForModel(
  names: readonly string[],
  schema: Schema,
  featuresOnly: boolean,
): Map<number, ColumnPlan> {
  const absent = schema.features.map(({ name }) => name).filter((name) => findColumn(names, name) < 0);
  if (absent.length > 0) {
    throw new CopseError(
      'MISSING_COLUMN',
      `The model needs ${listNames(absent)}, but the columns are ${listNames(names)}.`,
      { column: absent[0] },
    );
  }
  const plans = new Map<number, ColumnPlan>();
  for (const feature of featuresOnly ? schema.features : [...schema.features, schema.targetFeature]) {
    const index = feature ? findColumn(names, feature.name) : -1;
    if (index >= 0 && !plans.has(index))
      plans.set(index, { name: names[index], type: feature.type, feature });
  }
  return plans;
}

/** A model that did not learn from seconds, or from these dates, gets the cells as they are stored. */
function declaredForModel(
  { feature }: ColumnPlan,
  { type, spelling, convert }: Declaration = {},
): Declaration {
  const converts = spelling?.units ? feature?.spelling?.units?.includes('s') : type === feature?.type;
  return converts ? { spelling, convert } : { spelling: spelling && { ...spelling, units: undefined } };
}

/**
 * Decides which columns to read, and as what: the model's schema comes first, then `types`, then what the
 * file declares. With a schema, the model's target and weights are read too, unless `featuresOnly`.
 */
export function planColumns(sheet: Sheet, options: ReadOptions, featuresOnly: boolean): PlannedColumn[] {
  const { names, declarations } = sheet;
  const forModel = options.schema && planForModel(names, options.schema, featuresOnly);
  const planned = chooseColumns(names, options).flatMap((chosen, index): PlannedColumn[] => {
    const declaration = declarations?.[index];
    const modelPlan = forModel?.get(index);
    if (modelPlan) return [{ index, plan: { ...declaredForModel(modelPlan, declaration), ...modelPlan } }];
    if (!chosen || PANDAS_INDEX.test(chosen.name) || (forModel && featuresOnly)) return [];
    const isRetyped = chosen.type && declaration?.type && chosen.type !== declaration.type;
    const plan = { ...declaration, ...chosen, ...(isRetyped && { listed: undefined, convert: undefined }) };
    return [{ index, plan: forModel && !plan.type ? { ...plan, lenient: true } : plan }];
  });
  checkUnique(
    names,
    planned.filter(({ plan }) => !plan.lenient).map(({ index }) => index),
  );
  return planned;
}
