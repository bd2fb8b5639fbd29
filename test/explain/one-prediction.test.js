import { describe, expect, it } from 'vitest';
import { explain, shap, trainSync } from '../../src/index.js';
import { readTable, writeModel } from '../../src/node.js';
import { copse, scratchFolder } from '../support/cli.js';
import { interviewsPath } from '../support/paths.js';

const interviews = await readTable(interviewsPath);
const target = interviews.columns.at(-1).name;
const junior = { level: 'Junior', lang: 'Java', tweets: 'yes', phd: 'no' };
const id3 = trainSync(interviews, { target, algorithm: 'id3' });
const forest = trainSync(interviews, { target, trees: 20 });
const words = ({ path }) => path.map(({ text }) => text);

describe('explain', () => {
  it('tells the path in words', () => {
    const told = explain(id3, junior);
    expect(told.prediction).toBe(id3.predictOne(junior));
    expect(words(told)).toEqual(['level is Junior', 'phd is no', `→ ${told.prediction} (3 rows)`]);
  });

  it('says where a row has no branch', () => {
    expect(words(explain(id3, { ...junior, level: 'Intern' }))).toEqual([
      'level is a category that training never saw, and no training row here was like that',
      expect.stringContaining('(14 rows, 64%)'),
    ]);
  });

  it("follows every part of a row that C4.5 spreads, to the model's own probability", () => {
    const model = trainSync(interviews, { target, algorithm: 'c45' });
    const told = explain(model, { ...junior, level: null, tweets: 'no' });
    expect(words(told)[0]).toBe('level is missing, so the row is shared out');
    expect(words(told)).toContain('29% as if level = Mid:');
    const agreeing = told.path.filter(({ text }) => text.startsWith(`→ ${told.label}`));
    expect(agreeing.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(told.output, 12);
  });

  it('gives thresholds, and the side that a gap takes', () => {
    const model = trainSync({ x: [1, 2, 3, 8, 9], y: [...'aaabb'] }, { target: 'y', algorithm: 'cart' });
    expect(words(explain(model, { x: 7 }))[0]).toBe('x is 7 (> 5.5)');
    expect(words(explain(model, { x: null }))[0]).toBe('x is missing, which goes with <= 5.5');
  });

  it("gives a forest's contributions, which are its SHAP values, and a path only on request", async () => {
    const told = explain(forest, junior);
    const { baseline, values } = await shap(forest, [junior], { label: told.label });
    expect(told).toMatchObject({ baseline, output: forest.probability(junior, told.label), path: [] });
    expect(told.contributions.map(({ contribution }) => contribution)).toEqual(
      values[0].toSorted((a, b) => Math.abs(b) - Math.abs(a)),
    );
    expect(told.text).toMatch(/[+-]\d+\.\d% {2}level is Junior/);
    expect(JSON.parse(JSON.stringify(told))).toEqual(told);
    expect(explain(forest, junior, { tree: 19 }).text).toContain('The path in tree 19:');
    expect(() => explain(forest, junior, { tree: 20 })).toThrow('from 0 to 19');
  });

  it('follows a path thousands of levels long', () => {
    const x = Array.from({ length: 2500 }, (_, i) => i);
    const model = trainSync({ x, y: x.map((i) => i % 2) }, { target: 'y', algorithm: 'cart' });
    const lengths = [0, 2499].map((end) => explain(model, { x: end }).path.length);
    expect(Math.max(...lengths)).toBeGreaterThan(2000);
  });

  it('keeps names as text, and control characters away from the terminal', () => {
    const rows = ['</script>', '\u001b[2J'].map((value, y) => ({ ['__proto__']: value, y }));
    const model = trainSync(rows, { target: 'y', algorithm: 'id3' });
    expect(explain(model, rows[0]).text).toContain('__proto__ is </script>');
    expect(explain(model, rows[1]).text).toContain('__proto__ is \\u001b[2J');
  });
});

describe('copse explain', () => {
  const modelPath = scratchFolder()('forest.copse');

  it('explains the chosen row, and refuses one that is not there', async () => {
    await writeModel(modelPath, forest);
    const [text, json, absent] = await Promise.all(
      [['3'], ['3', '--json'], ['15']].map((rest) =>
        copse(['explain', modelPath, interviewsPath, '--row', ...rest]),
      ),
    );
    const told = explain(forest, interviews.toRecords()[2]);
    expect(text).toEqual({ status: 0, stdout: told.text, stderr: '' });
    expect(JSON.parse(json.stdout)).toEqual({ row: 3, ...told });
    expect(absent).toMatchObject({ status: 2, stderr: expect.stringContaining('The data has 14 rows') });
  });
});
