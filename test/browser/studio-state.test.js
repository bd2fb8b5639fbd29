import { describe, expect, test } from 'vitest';
import { parseTable, toRules, trainSync } from '../../src/index.js';
import { noBrowser } from '../support/browser.js';
import { dropFile, goTo, press, trainOn } from '../support/studio.js';
import { sampleCsv } from './scenario.js';
import {
  csvOf,
  download,
  eventually,
  field,
  learn,
  PHONE,
  problemAt,
  studioVisits,
  textOf,
} from './studio-visits.js';

describe.skipIf(noBrowser)('the studio keeps work and settings', () => {
  const visit = studioVisits();
  const shapes = sampleCsv(300);
  const currentStep = (page) => textOf(page.locator('nav [aria-current]'));
  const chosen = (page, label) => textOf(field(page, label).locator('option:checked'));
  const asksBeforeLeaving = (page) =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

  test('a saved model is scored, explained, browsed and exported with no table', async () => {
    const model = trainSync(await parseTable(shapes), { target: 'kind', algorithm: 'c45' });
    const page = await visit();
    const picker = page.waitForEvent('filechooser');
    await press(page, 'Open a saved model');
    await (await picker).setFiles({
      name: 'model',
      mimeType: 'application/x',
      buffer: Buffer.from(model.toBytes()),
    });
    await textOf(page.locator('main')).toMatch(/Trained to predict kind.*C4\.5.*relies on\s+height/s);
    expect(await asksBeforeLeaving(page)).toBe(false);
    await goTo(page, 'Tree');
    await textOf(page.locator('.row').first()).toContain('300 rows');
    await goTo(page, 'What if');
    await field(page, 'city').selectOption('Lima');
    await textOf(page.locator('.reasons')).toContain('city is Lima');
    await goTo(page, 'Score');
    await dropFile(page, 'more.csv', sampleCsv(400));
    await press(page, 'Report on these rows');
    await page.getByText('On 400 rows. The baseline').waitFor();
    await goTo(page, 'Download');
    expect(String(await download(page, /^Rules/))).toBe(toRules(model));

    await goTo(page, 'Table');
    await dropFile(page, 'cut.copse', model.toBytes().subarray(0, 100));
    await textOf(page.getByRole('alert')).toContain('damaged');
    await dropFile(page, 'as-text.json', JSON.stringify(model));
    await page.getByRole('heading', { name: 'as-text.json' }).waitFor();
  });

  test('steps have addresses, and nothing discards an unsaved model without asking', async () => {
    const page = await visit();
    await learn(page, shapes, 'kind');
    await goTo(page, 'What if');
    expect(page.url()).toMatch(/#what-if$/);
    await page.goBack();
    await currentStep(page).toBe('Train');
    await page.goForward();
    await currentStep(page).toBe('What if');

    await goTo(page, 'Table');
    await dropFile(page, 'ragged.csv', 'a,b\n1,2\n3,4,5\n');
    await page.getByRole('alert').waitFor();
    await page.getByRole('button', { name: 'Penguins' }).click();
    await page.getByText('344 rows').waitFor();
    const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
    await dropFile(page, 'other.copse', trainSync({ x: [1, 2], y: ['a', 'b'] }, { target: 'y' }).toBytes());
    await asked;
    await press(page, 'Go back to its table');
    await page.getByText('300 rows').waitFor();

    expect(await asksBeforeLeaving(page)).toBe(true);
    await goTo(page, 'Download');
    expect((await download(page, 'Model file')).fileName).toBe('table-kind.copse');
    expect(await asksBeforeLeaving(page)).toBe(false);
    await page.reload();
    await currentStep(page).toBe('Table');
  });

  test('no setting changes unseen, and every step knows when the model is older than the table', async () => {
    const page = await visit();
    await dropFile(page, 'shapes.csv', shapes);
    await field(page, 'noise').selectOption('Leave out');
    await page.getByText('How the file is read').click();
    for (const [label, text] of [
      ['Delimiter', ';'],
      ['Delimiter', ','],
      ['Encoding', 'utf8'],
    ]) {
      await field(page, label).fill(text);
      await field(page, label).press('Enter');
    }
    await chosen(page, 'noise').toBe('Leave out');
    await press(page, 'Next: train a model');
    await field(page, 'Column to predict').selectOption('isLarge');
    await field(page, 'Kind of answer').selectOption('A class');
    await page.getByText('More options').click();
    await field(page, 'Rows for each tree').fill('50%');
    await field(page, 'Features for each split').fill('0.5');
    await trainOn(page, 'isLarge');
    await textOf(page.locator('.panel')).toMatch(
      /Random forest: 100 trees.*Number\s+width.*Date\s+day \(weekday, instant\)\s+Left out\s+noise/s,
    );
    await goTo(page, 'Download');
    await textOf(page.locator('pre').first()).toContain('--sample-rows 50% --features-per-split 50%');

    await goTo(page, 'Table');
    await field(page, 'isLarge').selectOption('Leave out');
    await goTo(page, 'Tree');
    await page.getByText('The table has changed').waitFor();
    await goTo(page, 'Train');
    await chosen(page, 'Column to predict').toBe('isLarge (left out)');
    await press(page, 'Train');
    await page.getByRole('alert').waitFor();
    await goTo(page, 'Table');
    await field(page, 'isLarge').selectOption('');
    await press(page, 'Next: train a model');
    await chosen(page, 'Column to predict').toBe('isLarge');
    expect(await page.getByText('The table has changed').or(page.getByRole('alert')).count()).toBe(0);
    await field(page, 'Column to predict').selectOption('size');
    await chosen(page, 'Kind of answer').toBe('Detect');
  });

  test('a finished training leaves the user where they are, and two downloads both arrive', async () => {
    const page = await visit();
    await learn(page, shapes, 'kind');
    await page.getByRole('radio', { name: 'Random forest' }).check();
    // In one task of the page, so that the worker cannot finish in between.
    await page.evaluate(() => {
      document.querySelector('form').requestSubmit();
      document.querySelector('nav button:last-child').click();
    });
    await page.getByRole('heading', { name: 'Show the first tree' }).waitFor();
    await currentStep(page).toBe('Download');
    const names = [];
    page.on('download', (saved) => names.push(saved.suggestedFilename()));
    await page
      .locator('.downloads')
      .first()
      .locator('button')
      .evaluateAll((cards) => cards.reverse().map((card) => card.click()));
    await eventually(() => names.toSorted()).toEqual([
      'table-kind.copse',
      'table-kind.copse.json',
      'table-kind.html',
    ]);
  });

  test('on a phone an error comes into view, and a repeated name is cured on the page', async () => {
    const page = await visit(PHONE);
    const header = Array.from({ length: 120 }, (_, at) => `c${at}`).join();
    const cellsOf = (row) =>
      Array.from({ length: 120 }, (_, at) => (row === 40 && at === 110 ? 'about 30' : row % 50));
    await dropFile(page, 'wide.csv', csvOf(header, 200, cellsOf));
    const { y, height } = await problemAt(page, 'c110').boundingBox();
    expect([y >= 0, y + height <= 701]).toEqual([true, true]);
    await field(page, 'c110').selectOption('Leave out');
    await page.getByRole('alert').waitFor({ state: 'detached' });

    await dropFile(page, 'twice.csv', 'age,age,y\n1,2,a\n3,4,b\n');
    await textOf(page.getByRole('alert')).toContain('“On” under “Number repeated names”');
    await field(page, 'Number repeated names').selectOption('On');
    await textOf(page.locator('.columns')).toMatch(/age.*1 to 3.*age \(2\).*2 to 4/s);
  });
});
