import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { interruptible } from '../failure.js';
import { number } from '../flags/values.js';
import { print, say } from '../output/terminal.js';

const LOOPBACK = '127.0.0.1';
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const TYPES = new Map([
  ['.html', 'text/html'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
]);

export function define(command: Command): void {
  command.option('--port <n>', 'the port on 127.0.0.1 (default: any free one)', number).action(run);
}

/** By the path of their address. A request is looked up here, and never reaches the file system. */
async function studioFiles(): Promise<Map<string, Buffer>> {
  const folder = fileURLToPath(new URL('dist/studio', import.meta.resolve('copse/package.json')));
  const files = new Map<string, Buffer>();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(`/${relative(folder, path).replaceAll(sep, '/')}`, await readFile(path));
  }
  return files;
}

function serve(files: ReadonlyMap<string, Buffer>): RequestListener {
  // The page states its own policy, for hosts that send none. As a header it binds the workers too.
  const policy = /content="(default-src[^"]+)"/.exec(String(files.get('/index.html')))?.[1];
  const headers = {
    'Content-Security-Policy': `${policy}; frame-ancestors 'none'`,
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-cache',
  };
  return ({ method, url = '', headers: { host = '' } }, response) => {
    const reply = (status: number, body: string | Buffer, type = 'text/plain'): void => {
      response.writeHead(status, { ...headers, 'Content-Type': `${type}; charset=utf-8` }).end(body);
    };
    const path = url.split('?')[0].replace(/^\/$/, '/index.html');
    const file = files.get(path);
    if (!LOCAL_HOST.test(host)) reply(403, 'The studio answers only as 127.0.0.1 or localhost.');
    else if (method !== 'GET' && method !== 'HEAD') reply(405, 'The studio takes no data.');
    else if (!file) reply(404, 'The studio has no such file.');
    else reply(200, file, TYPES.get(extname(path)));
  };
}

async function run({ port = 0 }: { port?: number }): Promise<void> {
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new CopseError('BAD_OPTION', phrase`${setting('port')} must be a whole number from 0 to 65535.`);
  }
  const server = createServer(serve(await studioFiles()));
  await once(server.listen(port, LOOPBACK), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const reason = cause.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${cause.code})`;
    throw new CopseError('IO', phrase`Port ${port} ${reason}. Pass another ${setting('port')}, or none.`, {
      cause,
    });
  });
  await interruptible(async (signal) => {
    const stopped = once(signal, 'abort');
    const bound = server.address() as AddressInfo;
    await print([`http://${bound.address}:${bound.port}/`]);
    say('note', 'Open this address in your browser. Ctrl-C stops the studio.');
    await stopped;
  });
  server.close();
  server.closeAllConnections();
}
