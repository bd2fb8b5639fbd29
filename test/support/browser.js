import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { lacks } from './needs.js';

const onPath = (name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));

/** The first of these programs that is on the PATH. */
export const programPath = (...names) => names.flatMap(onPath).find((path) => existsSync(path));

const executablePath =
  process.env.COPSE_CHROMIUM ?? programPath('chromium', 'chromium-browser', 'google-chrome');

/** For `describe.skipIf(noBrowser)`. */
export const noBrowser = lacks('Chromium', executablePath !== undefined);

export const launchBrowser = () => chromium.launch({ executablePath, args: ['--disable-quic'] });

/** A new page, with lists that fill with what it logs as errors and with the addresses that it asks for. */
export async function openPage(browser, options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  const requests = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  return { page, errors, requests };
}
