/** A PostgreSQL server of the tests' own, which listens only on a socket in a temporary folder. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { vi } from 'vitest';
import { lacks } from '../support/needs.js';

/** Debian keeps the server's programs off the PATH. */
function programPath(name) {
  const folder = '/usr/lib/postgresql';
  const versions = existsSync(folder) ? readdirSync(folder).sort((a, b) => b - a) : [];
  return versions.map((version) => join(folder, version, 'bin', name)).find(existsSync) ?? name;
}

export const noPostgres = lacks('PostgreSQL', spawnSync(programPath('initdb'), ['--version']).status === 0);

/** PostgreSQL does not run as root. */
function account() {
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'copse-postgres-'));
  const owner = account();
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder };
  const setUp = ['--username=copse', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
  execFileSync(programPath('initdb'), [...setUp, 'data'], { ...options, stdio: 'pipe' });
  const settings = ['--listen_addresses=', '--fsync=off', '--jit=off'];
  const server = spawn(programPath('postgres'), ['-D', 'data', '-k', folder, ...settings], {
    ...options,
    stdio: 'ignore',
  });
  const ended = once(server, 'exit');
  const quit = () => server.kill('SIGQUIT');
  process.once('exit', quit);

  const clients = [];
  async function connect(database) {
    const client = new pg.Client({ host: folder, user: 'copse', database });
    await client.connect();
    clients.push(client);
    return client;
  }
  async function stop() {
    await Promise.all(clients.map((client) => client.end()));
    quit();
    await ended;
    rmSync(folder, { recursive: true });
  }
  return { client: await vi.waitFor(() => connect('postgres'), { timeout: 60_000 }), connect, stop };
}
