import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PEERS_FOLDER } from './peers.js';

const FOLDER = join(PEERS_FOLDER, 'remembered');

/**
 * A peer's figure that takes minutes and involves no clock is measured once for each version, matrix and
 * `settings`. Delete the folder to measure again.
 */
export async function remembered(peer, matrix, settings, measure) {
  const hash = createHash('sha256').update(JSON.stringify([peer.name, peer.version, matrix.task, settings]));
  for (const column of [...Object.values(matrix.train), ...Object.values(matrix.test)]) hash.update(column);
  const path = join(FOLDER, `${hash.digest('hex')}.json`);
  if (!existsSync(path)) {
    const result = await measure();
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(path, JSON.stringify(result));
  }
  return JSON.parse(readFileSync(path, 'utf8'));
}
