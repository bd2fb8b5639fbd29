import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lacks } from './needs.js';

/** The folder of public data sets, which are not part of the repository. */
const dataFolder = process.env.COPSE_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

/** For `describe.skipIf(noData)`. */
export const noData = lacks('the public data sets', existsSync(dataFolder));

export const dataPath = (...names) => join(dataFolder, ...names);
