/** The isolation forest, which has no target: it learns how few random cuts set each row apart. */
import { indices, sharedArray } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { Random } from '../core/random.js';
import { STREAMS } from '../core/sample.js';
import { counted } from '../core/words.js';
import { cellsOf } from '../encode/encode.js';
import { chooseParts, sourcesOf } from '../features/choose.js';
import { withParts } from '../features/columns.js';
import { columnOfFeature } from '../features/sources.js';
import { type Profile, profileOf, type RawCells } from '../grow/isolation/cells.js';
import type { Recipe, TrainingSet } from '../grow/recipe.js';
import { fingerprint } from '../model/fingerprint.js';
import type { ModelHeader } from '../model/header.js';
import { createModel } from '../model/load.js';
import type { Model } from '../model/model.js';
import { withDefaults } from '../options/learner.js';
import type { LearnerOptions } from '../options/types.js';
import type { Plan } from '../parallel/plan.js';
import type { Feature, FeatureColumns } from '../table/column.js';
import { asTable } from '../table/from-data.js';
import type { Data } from '../table/table.js';
import { featureOf } from './fit.js';
import { growTrees } from './grow-job.js';
import { summarizeProfile } from './input-summaries.js';
import { chooseFeatures } from './problem/problem.js';
import { recipeFor } from './resolve.js';

/** What the model predicts, under the name that every display gives it. */
const SCORE: Feature = { name: 'anomaly score', type: 'numeric' };
/** Larger samples let odd rows hide among each other. */
const USUAL_SAMPLE_ROWS = 256;

/** All the rows, or as many as the trees draw between them. */
function poolOf({ rowCount, columns }: FeatureColumns, most: number, seed: number): Float64Array[] {
  const size = Math.min(rowCount, most);
  const rows = indices(size);
  if (size < rowCount)
    new Random(seed, STREAMS.isolationPool).distinct(rows, new Uint8Array(rowCount)).sort();
  const cells = sharedArray(Float64Array, size * columns.length);
  return columns.map((column, feature) => {
    const drawn = cells.subarray(feature * size, (feature + 1) * size);
    if (size === rowCount) drawn.set(column);
    else for (let i = 0; i < size; i++) drawn[i] = column[rows[i]];
    return drawn;
  });
}

/** Each place in a sample is its own target, so that to the node loop only a single row is pure. */
function setOf(raw: RawCells, { sampleRows }: Recipe): TrainingSet {
  const rows = indices(sampleRows);
  return {
    raw,
    table: { rowCount: sampleRows, features: [], buckets: new Uint8Array(0), rowMajorStart: 0 },
    rows,
    labels: new Int32Array(0),
    targets: Float64Array.from(rows),
    targetScale: 1,
    weights: null,
    copies: null,
    directions: [],
    classCount: 0,
    categoryCounts: raw.profiles.map(({ rowsByCategory }) => rowsByCategory?.length ?? -1),
  };
}

/** `given` are checked options. */
export function* fitIsolationForest(data: Data, given: LearnerOptions): Plan<Model> {
  const table = asTable(data, given);
  const { rowCount } = table;
  if (rowCount < 2) {
    throw new CopseError(
      'BAD_DATA',
      `The data has ${counted(rowCount, 'row')}, and outliers need at least 2.`,
    );
  }
  const { features, leftOut, notices } = chooseFeatures(table, given);
  const columns = { rowCount, columns: features.map(cellsOf) };
  const sources = sourcesOf(
    features.map((column) =>
      column.type === 'date' ? chooseParts(column.name, column.values, null, given) : [],
    ),
  );
  const rows = withParts({ sources }, columns);
  const profiles = rows.columns.map((cells, feature) => {
    const column = features[columnOfFeature({ sources }, feature)];
    const part = sources?.[feature].part;
    const profile = profileOf(cells, column.type === 'categorical' ? column.categories.length : -1);
    return { ...profile, hasFewSteps: part === 'weekday' || part === 'hour' };
  });

  const sampleRows = given.sampleRows ?? Math.min(USUAL_SAMPLE_ROWS, rowCount);
  const asked = withDefaults({ ...given, sampleRows }, 'anomaly');
  const sized = recipeFor(asked, rowCount, features.length, profiles.length);
  if (sized.sampleRows < 2) {
    throw new CopseError('BAD_OPTION', phrase`${setting('sampleRows')} must come to at least 2 rows.`);
  }
  // A row that is not alone at the depth of a balanced tree is no outlier, and how much longer it takes can be estimated.
  const maxDepth = given.maxDepth ?? 32 - Math.clz32(sized.sampleRows - 1);
  const options = withDefaults({ ...asked, maxDepth }, 'anomaly');
  const recipe: Recipe = { ...sized, kind: 'isolation', featuresPerSplit: 1, maxDepth };
  const { trees = 1 } = options;
  const set = setOf({ columns: poolOf(rows, trees * recipe.sampleRows, recipe.seed), profiles }, recipe);
  const grown = yield* growTrees({ set, recipe, shrinkageWeight: 0, notesBags: false }, trees);

  const profileAt = (column: number): Profile =>
    profiles[sources?.findIndex((source) => source.column === column) ?? column];
  const header: ModelHeader = {
    options,
    target: SCORE,
    features: features.map((column, index) => featureOf(column, profileAt(index).gapCount > 0)),
    sources,
    shrinkageWeight: 0,
    notices: [...table.messages, ...notices],
    leftOut,
    rowCount,
    inputs: features.map((column, index) => summarizeProfile(column, profileAt(index))),
    fingerprint: fingerprint(columns),
    outOfBag: null,
    outOfBagCurve: [],
  };
  return createModel({ header, trees: grown.map(({ tree }) => tree) });
}
