import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { lacks } from './needs.js';
import { cliPath } from './paths.js';

/** For `describe.skipIf(noRedis)`. */
export const noRedis = lacks('redis-server', spawnSync('redis-server', ['--version']).status === 0);

/** A loopback port on which nothing listens. */
export async function closedPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program, and waits until it prints `ready`. It is killed when this process ends, at the latest. */
async function startProcess(program, words, ready, env) {
  const child = spawn(program, words.map(String), { env: { ...process.env, ...env } });
  const ended = once(child, 'close');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  ended.then(() => process.off('exit', kill));
  let log = '';
  const printed = (pattern) =>
    new Promise((resolve, reject) => {
      const check = () => pattern.test(log) && resolve();
      for (const stream of [child.stdout, child.stderr]) stream.on('data', check);
      ended.then(() => reject(new Error(`${program} ended:\n${log}`)));
      check();
    });
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      log += data;
    });
  }
  await printed(ready);
  const stop = async (signal = 'SIGKILL') => {
    child.kill(signal);
    return (await ended)[0];
  };
  return { pid: child.pid, printed, log: () => log, stop };
}

export async function startRedis({ password, flags = [] } = {}) {
  const port = await closedPort();
  const words = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', tmpdir(), ...flags];
  const server = await startProcess(
    'redis-server',
    password ? [...words, '--requirepass', password] : words,
    /Ready to accept/,
  );
  return { ...server, port, url: `redis://${password ? `:${password}@` : ''}127.0.0.1:${port}` };
}

export function startWorkerProcess(url, flags = [], cli = cliPath, env = {}) {
  return startProcess(
    process.execPath,
    [cli, 'worker', '--redis', url, '--threads', 1, ...flags],
    /Ready/,
    env,
  );
}
