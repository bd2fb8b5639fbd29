import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { scratchPath } from './scratch.js';
import { bestSeconds } from './timing.js';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

export const modelPath = () => scratchPath('model');

export function processSeconds(repeats, [program, ...words]) {
  // Reading extra certificates triples Node's start, which would flatter every comparison with it.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  return bestSeconds(repeats, () =>
    promisify(execFile)(program, words.map(String), { maxBuffer: 2 ** 28, env }),
  );
}

export const copseCommand = (...words) => [process.execPath, CLI, ...words];

/** `copse train`, with library options as flags. */
export function trainCommand(path, options) {
  const flags = Object.entries({ ...options, output: modelPath() })
    .filter(([, value]) => String(value) !== '')
    .flatMap(([name, value]) => [
      `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`,
      value,
    ]);
  return copseCommand('train', path, ...flags);
}
