import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { scratchPath } from '../scratch.js';

export const PEERS_FOLDER = process.env.COPSE_PEERS ?? join(homedir(), '.cache', 'copse-peers');
export const PYTHON = join(PEERS_FOLDER, 'python/bin/python');
export const WEKA_JAR = process.env.WEKA_JAR ?? '/usr/share/java/weka.jar';

export const peerScript = (name) => fileURLToPath(new URL(name, import.meta.url));

const onedal = join(PEERS_FOLDER, 'onedal/bin/python');
const rscript = join(PEERS_FOLDER, 'r/bin/Rscript');

/** `needs` is the file whose absence means that a peer is not installed. */
export const PEERS = {
  onedal: { label: 'oneDAL', needs: onedal, command: [onedal, '-B', peerScript('peer.py'), 'onedal'] },
  ranger: { label: 'ranger', needs: rscript, command: [rscript, peerScript('peer.R')] },
  sklearn: {
    label: 'scikit-learn',
    needs: PYTHON,
    command: [PYTHON, '-B', peerScript('peer.py'), 'sklearn'],
  },
  weka: { label: 'J48', needs: WEKA_JAR, command: ['java', '-cp', WEKA_JAR, peerScript('WekaPeer.java')] },
};

export const isInstalled = (name) => existsSync(PEERS[name].needs);

/** Writes a matrix for another process: each column's float32 values in turn, then the target and weights. */
function shareMatrix(matrix) {
  const { task, target, weightColumn, features } = matrix;
  const write = (part) => {
    const path = scratchPath(`${part}.f32`);
    writeFileSync(path, '');
    for (const name of [...features, target, ...(weightColumn ? [weightColumn] : [])]) {
      appendFileSync(path, matrix[part][name]);
    }
    return { path, rows: matrix[part][target].length };
  };
  const isCategory = features.map((name) => matrix.values.has(name));
  return { task, isCategory, weighted: Boolean(weightColumn), train: write('train'), test: write('test') };
}

/** A library in a process of its own, which stays warm and answers each line of JSON with one line of JSON. */
function startProcess({ label, command }, threads) {
  // A process inherits its parent's peak memory, so a small shell stands between the two.
  const shell = ['-c', '"$@"; exit $?', 'sh', ...command, String(threads)];
  const child = spawn('sh', shell, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // A dead peer is reported by `ask`, which gets no answer.
  child.on('error', () => {});
  child.stdin.on('error', () => {});

  async function ask(action, request = {}) {
    child.stdin.write(`${JSON.stringify({ action, ...request })}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error(`${label} stopped during "${action}".`);
    return JSON.parse(value);
  }
  return {
    label,
    ask,
    load: (matrix) => ask('load', shareMatrix(matrix)),
    fit: (options) => ask('fit', { options }),
    predict: ({ chances = false } = {}) => ask('predict', { chances }),
    leafCount: async () => (await ask('leaves')).leaves,
    stop: () => child.stdin.end(),
  };
}

export const startPeer = (name, threads) => ({ name, ...startProcess(PEERS[name], threads) });

/** This Node, and the newest Node and Bun where they are installed. */
export function installedRuntimes() {
  const programs = [
    process.execPath,
    ...['node', 'bun'].map((name) => join(PEERS_FOLDER, name, 'bin', name)),
  ];
  return programs.filter(existsSync).map((program) => {
    const [version] = execFileSync(program, ['--version'], { encoding: 'utf8' }).match(/\d+\.\d+/);
    return { program, label: `${program.endsWith('bun') ? 'Bun' : 'Node'} ${version}` };
  });
}

/** copse in a new process, for its first calls and its memory. */
export function startCopseProcess(threads, program = process.execPath) {
  const command = [program, '--expose-gc', peerScript('copse-process.js')];
  return startProcess({ label: 'copse', command }, threads);
}

/** Runs `work` with a process that has just been started, and ends the process. */
export async function using(runner, work) {
  try {
    return await work(runner);
  } finally {
    runner.stop();
  }
}

/** One fit in a new process, with the peak memory of the whole process, its input included. */
export function fitOnce(runner, matrix, options) {
  return using(runner, async () => {
    await runner.load(matrix);
    const { seconds } = await runner.fit(options);
    return { seconds, ...(await runner.ask('peak_memory')), leaves: await runner.leafCount() };
  });
}
