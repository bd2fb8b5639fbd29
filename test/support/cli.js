import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { cliPath } from './paths.js';

/** A folder that lasts as long as the test file. Returns what gives the path of a name in it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'copse-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name = '') => join(folder, name);
}

export async function outcomeOf(child) {
  const [stdout, stderr, [status]] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

/** Runs the built command to its end. */
export function copse(words, { input = '' } = {}) {
  const child = spawn(process.execPath, [cliPath, ...words]);
  // The command may end without reading its input.
  child.stdin.on('error', () => {}).end(input);
  return outcomeOf(child);
}
