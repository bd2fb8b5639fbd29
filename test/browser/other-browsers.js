/** Debian's Firefox and WebKit, which Playwright cannot drive. Each opens an address and runs a function there. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import puppeteer from 'puppeteer-core';
import { vi } from 'vitest';
import { programPath } from '../support/browser.js';
import { lacks } from '../support/needs.js';

const firefoxPath = programPath('firefox-esr', 'firefox');

async function startFirefox() {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: firefoxPath,
    timeout: 100_000,
  });
  return {
    async run(url, inPage, argument) {
      const page = await browser.newPage();
      await page.goto(url);
      return page.evaluate(inPage, argument);
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startWebKit() {
  const port = await freePort();
  // In a group of its own, so that the display and the browser stop with it.
  const driver = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  });
  const stop = () => process.kill(-driver.pid);
  async function ask(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    await vi.waitFor(() => ask('status'), { timeout: 60_000 });
    const { sessionId } = await ask('session', {
      capabilities: { alwaysMatch: { timeouts: { script: 110_000 } } },
    });
    return {
      async run(url, inPage, argument) {
        await ask(`session/${sessionId}/url`, { url });
        return ask(`session/${sessionId}/execute/sync`, {
          script: `return (${inPage})(...arguments)`,
          args: [argument],
        });
      },
      close: () => ask(`session/${sessionId}`, undefined, 'DELETE').finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

export const OTHER_BROWSERS = [
  { name: 'Firefox', isAbsent: lacks('Firefox', firefoxPath), start: startFirefox },
  {
    name: 'WebKit',
    isAbsent: lacks('WebKit', programPath('WebKitWebDriver') && programPath('xvfb-run')),
    start: startWebKit,
  },
];
