import { figure, ratio, startTable, whole } from './markdown.js';
import { copseRunner } from './peers/copse.js';
import { plainForest, toMatrix } from './tables/matrix.js';
import { bestOf, bestSeconds } from './timing.js';

/**
 * Compares work done for each test row, once copse and scikit-learn have each grown the forest of the
 * training benchmark, or with `usesDefaults` their own. `ours` and `theirs` prepare the work, and return the function to time.
 */
export async function comparePerRow(
  context,
  { sets, rows, unit, perSecond, peerLabel, ours, theirs, usesDefaults },
) {
  const copse = copseRunner(context.threads);
  const [python] = await context.peers('sklearn');
  const output = startTable(['set', `copse, ${unit}`, 'leaves', `${peerLabel}, ${unit}`, 'leaves', 'lead']);
  for (const set of context.sets(sets)) {
    const matrix = toMatrix(context.load(set));
    for (const runner of python ? [copse, python] : [copse]) {
      await runner.load(matrix);
      await runner.fit(usesDefaults ? { trees: context.trees() } : plainForest(matrix, context.trees()));
    }
    const count = Math.min(rows, matrix.test[matrix.target].length);
    const built = Array.from({ length: count }, (_, row) =>
      Object.fromEntries(matrix.features.map((name) => [name, matrix.test[name][row]])),
    );
    // As records arrive in a server.
    const records = JSON.parse(JSON.stringify(built));
    const ourSeconds = await bestSeconds(context.repeats, ours(copse.model, records));
    const peer = python && (await bestOf(context.repeats, await theirs(python, count)));
    const perRow = (seconds) => figure((seconds / count) * perSecond);
    output.row([
      set.name,
      perRow(ourSeconds),
      whole(copse.leafCount()),
      perRow(peer?.seconds),
      whole(await python?.leafCount()),
      ratio(peer?.seconds / ourSeconds),
    ]);
  }
  output.end();
}
