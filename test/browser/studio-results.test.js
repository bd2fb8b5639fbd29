import { describe, expect, test } from 'vitest';
import { noBrowser } from '../support/browser.js';
import { asCsv, datedRows, isWeekend } from '../support/dated.js';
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

describe.skipIf(noBrowser)("the studio's results", () => {
  const visit = studioVisits();
  const people = csvOf('sex,age,y', 40, (row) => [
    row % 2 ? 'male' : 'female',
    row % 7,
    row % 2 ? 'no' : 'yes',
  ]);

  async function score(page, name, content) {
    await dropFile(page, name, content);
    await page.locator('.drop').getByText(name).waitFor();
    return String(await download(page, 'Download the predictions'));
  }

  test('predictions can have reasons and SHAP values', async () => {
    const page = await visit();
    await learn(page, people, 'y');
    await goTo(page, 'Score');
    await page.getByLabel("Add each row's 3 strongest reasons").check();
    await page.getByLabel('Add SHAP values').check();
    const [names, cells] = (await score(page, 'new.csv', 'sex,age\nfemale,3')).split('\n');
    expect(names).toMatch(/,reason_1,reason_2,baseline,shap_sex,shap_age$/);
    expect(cells).toMatch(/^female,3,yes,.*,sex is female \(\+[\d.]+% for yes\),/);
  });

  test("predictions keep the file's cells, delimiter and decimal mark", async () => {
    const page = await visit();
    await learn(
      page,
      csvOf('x,y', 39, (row) => [row % 3, 2.5 * (row % 3)]),
      'y',
    );
    await goTo(page, 'Score');
    const cases = 'id,id,x,y\naB1,ACME INC,1,TBD\nAb1,Acme Inc.,1,2.5';
    expect(await score(page, 'cases.csv', cases)).toBe(
      'id,id,x,y,prediction\naB1,ACME INC,1,TBD,2.5\nAb1,Acme Inc.,1,2.5,2.5\n',
    );
    await textOf(page.locator('.panel')).toMatch(/In 1 row, "y" is not a number: "TBD".*Scored on 1 row/s);
    expect(await score(page, 'german.csv', 'Größe;x\n007;1,0')).toBe(
      '\ufeffGröße;x;prediction\n007;1,0;2,5\n',
    );
    expect(await score(page, 'lists.json', '[{"x":1,"tags":["a"]}]')).toBe(
      'x,tags,prediction\n1,"[""a""]",2.5\n',
    );
    await dropFile(
      page,
      'bad.csv',
      csvOf('x', 50, (row) => [row === 3 ? 'few' : row]),
    );
    await textOf(page.getByRole('alert')).toContain('"few"');
    expect(await page.getByRole('alert').innerText()).not.toMatch(/Leave out|Type|`/);
  });

  test('a threshold that is tried on the curve becomes the model’s, and scores are weighted', async () => {
    const page = await visit();
    const csv = csvOf('x,w,y', 400, (row) => [
      row % 10,
      1 + (row % 3),
      row % 10 > 6 && row % 7 < 2 ? 'yes' : 'no',
    ]);
    await learn(page, csv, 'y', 'Random forest');
    await textOf(page.locator('.panel')).toMatch(/Recall\s+0.0%/);
    await page.getByText('More options').click();
    await field(page, 'Row weights').selectOption('w');
    await trainOn(page, 'y');
    await textOf(page.locator('.panel')).toContain('Rows count by their weights');
    await goTo(page, 'Report');
    await field(page, 'Try a threshold').fill('0.1');
    await press(page, 'Train with this threshold');
    await textOf(page.locator('.panel')).toMatch(/Recall\s+100.0%.*yes from a probability of 0.1 up/s);
    await goTo(page, 'Score');
    await score(page, 'again.csv', csv);
    await textOf(page.locator('.panel')).toContain('Rows count by their weights');
  });

  test('an isolation forest lists outliers, and scores a file', async () => {
    const page = await visit();
    const table = csvOf('age,kind', 200, (row) => [row === 41 ? 900 : 20 + (row % 31), 'abc'[row % 3]]);
    await dropFile(page, 'ages.csv', table);
    await press(page, 'Next: train a model');
    await page.getByRole('radio', { name: /Isolation forest/ }).check();
    expect(await field(page, 'Column to predict').count()).toBe(0);
    await press(page, 'Train');
    await textOf(page.locator('.outlier').first()).toMatch(/Row 42\s+0\.\d{3}\s+age is 900 \(the highest/);
    await press(page, 'See more outliers');
    await press(page, 'Row 42');
    await textOf(page.locator('.answer')).toMatch(/anomaly score\s+0\.[7-9].*age is 900/s);
    await goTo(page, 'Score');
    expect(await score(page, 'new.csv', 'age,kind\n35,a\n35,z')).toMatch(/35,a,0\.[45]\d+\n35,z,0\.9\d+\n$/);
  });

  test('a pruned CART tree shows its Gini indices and its validation accuracy', async () => {
    const page = await visit();
    const csv = csvOf('x,colour,y', 60, (row) => [
      (row * 7) % 20,
      'rgb'[row % 3],
      (row * 7) % 20 > 9 ? 'hi' : 'lo',
    ]);
    await learn(page, csv, 'y');
    await page.getByText('More options').click();
    await field(page, 'Pruning').selectOption('post');
    await field(page, 'Rows held out for pruning').fill('30%');
    await trainOn(page, 'y');
    await goTo(page, 'Tree');
    await textOf(page.locator('.gains')).toMatch(
      /42 rows.*Gini index 0\.5000.*x \(chosen\).*0\.0000.*accuracy 50\.0% without the split and 100\.0% with it/s,
    );
  });

  test('a file with no header is scored without the target that came first', async () => {
    const page = await visit();
    await dropFile(
      page,
      'bare.csv',
      csvOf('a,1,5', 30, (row) => [row % 2 ? 'a' : 'b', row % 2, 5]),
    );
    await press(page, 'Next: train a model');
    await page.getByRole('radio', { name: /^CART/ }).check();
    await trainOn(page, 'x0');
    await goTo(page, 'Score');
    expect(await score(page, 'new.csv', '0,5\n1,5')).toMatch(/^x1,x2,prediction.*\n0,5,b,0,1\n1,5,a,1,0\n$/);
  });

  test('scores come with a word on what could make them mislead', async () => {
    const page = await visit();
    await learn(page, people, 'y');
    await goTo(page, 'Score');
    const result = page.locator('.panel');
    await dropFile(page, 'same.csv', people);
    await textOf(result).toContain('This is the training data');
    await dropFile(page, 'few.csv', 'sex,age,y\nM,1,\nF,2,\nmale,3,no');
    await textOf(result).toMatch(/"sex".*never saw.*2 rows.*Only 1 of the 3 rows/s);
    await dropFile(page, 'days.csv', 'sex,age\nmale,9000\nfemale,14000');
    await textOf(result).toMatch(/"age": outside training's range/);
    await dropFile(page, 'other.csv', 'sex,age,y\nmale,1,0\nfemale,2,1');
    await textOf(result).toMatch(/not a class that the model knows: "0", "1". So there are no scores/);
    expect(await result.innerText()).not.toContain('Accuracy');
  });

  test('a model of dates is scored on the latest rows too', async () => {
    const page = await visit();
    await learn(page, asCsv(datedRows(100, (day) => 10 * isWeekend(day))), 'y');
    await textOf(page.locator('.panel')).toMatch(
      /On the latest fifth.*day from 2019-03-22 on.*day \(weekday, instant\)/s,
    );
  });

  test('dates are off by days, close answers differ, and a broken number is no missing value', async () => {
    const page = await visit();
    const day = (row) => new Date(864e5 * (19_000 + 9 * row)).toISOString().slice(0, 10);
    await learn(
      page,
      csvOf('x,day,latitude', 60, (row) => [row % 30, day(row), (51.5006 + 0.003 * (row % 30)).toFixed(4)]),
      'day',
    );
    await textOf(page.locator('.scores')).toMatch(/Mean error\s+[\d.]+ days/);
    await trainOn(page, 'latitude');
    await goTo(page, 'What if');
    await textOf(page.getByRole('status')).toContain('51.5006');
    await field(page, 'Row, from 1 to 60').fill('2');
    await textOf(page.getByRole('status')).toContain('51.5036');
    await field(page, 'x').clear();
    await field(page, 'x').pressSequentially('3-4');
    await textOf(problemAt(page, 'x')).toBe('This is not a number.');
    await textOf(page.getByRole('status')).toContain('No prediction');
    await field(page, 'x').fill('0');
    await textOf(page.getByRole('status')).toContain('51.5006');
  });

  test("a tree's report leads with the same cross-validation, and explains any class", async () => {
    const page = await visit();
    await learn(page, sampleCsv(300), 'kind');
    const accuracy = await page.locator('.scores strong').first().innerText();
    await press(page, 'Read the report');
    await page.getByRole('heading', { name: 'Cross-validated scores' }).waitFor();
    expect(await page.locator('.tile strong').first().innerText()).toBe(accuracy);
    for (const label of ['a', 'c']) {
      await field(page, 'Class to explain').selectOption(label);
      await page.getByText(`How far each feature moves the probability of “${label}”`).waitFor();
    }
  });

  test('a large tree is drawn only where it is in view, and can be followed to any depth', async () => {
    const page = await visit(PHONE);
    await learn(
      page,
      csvOf('x,y', 1500, (row) => [row + 0.5, 'ab'[row % 2]]),
      'y',
    );
    await goTo(page, 'Tree');
    await press(page, 'Unfold all');
    const rows = page.locator('.copse-tree .row');
    await eventually(() => rows.count()).toBeGreaterThan(50);
    await page.locator('.copse-tree > ul').nth(20).scrollIntoViewIfNeeded();
    const deep = page.locator('.copse-tree > ul').nth(20).locator('.row:not(.leaf)').first();
    expect((await deep.locator('.node').boundingBox()).width).toBeGreaterThan(120);
    expect(await rows.count()).toBeLessThan(400);
    await deep.getByRole('button', { name: /^Focus on/ }).click();
    const trail = page.getByRole('list', { name: 'Back to the root' });
    await eventually(() => trail.getByRole('button').count()).toBeGreaterThan(500);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await trail.getByRole('button', { name: 'All rows' }).click();
    await textOf(rows.first()).toContain('1,500 rows');
  });
});
