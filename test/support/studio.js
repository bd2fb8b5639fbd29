import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cliPath } from './paths.js';

/** Starts `copse studio`, and waits for its address. */
export async function serveStudio() {
  const child = spawn(process.execPath, [cliPath, 'studio'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [printed] = await once(child.stdout, 'data');
  return { url: String(printed).trim(), child, close: () => void child.kill() };
}

export const press = (page, name) => page.locator('main').getByRole('button', { name, exact: true }).click();

export const goTo = (page, name) => page.locator('nav').getByRole('button', { name }).click();

/** Drops a file on the page, as from a file manager. */
export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(content).toString('base64')],
  );
  await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
}

export async function trainOn(page, target) {
  await page.getByLabel('Column to predict').selectOption(target);
  await press(page, 'Train');
  await page.getByRole('heading', { name: `Trained to predict ${target}` }).waitFor({ timeout: 600_000 });
}
