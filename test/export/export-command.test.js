import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  loadModel,
  toDot,
  toJavaScript,
  toOnnx,
  toRules,
  toSql,
  toSvg,
  toText,
  trainSync,
} from '../../src/index.js';
import { writeModel } from '../../src/node.js';
import { copse, scratchFolder } from '../support/cli.js';
import { interviewsPath } from '../support/paths.js';
import { read } from './tables.js';

const inFolder = scratchFolder();
const path = inFolder('forest.copse');
const model = trainSync(await read(interviewsPath), { target: 'did_well', trees: 3 });

beforeAll(() => writeModel(path, model));

describe.concurrent('copse export', () => {
  test.each([
    ['text --tree 1 --max-depth 1', toText(model, { tree: 1, maxDepth: 1 })],
    ['rules --tree 2', toRules(model, { tree: 2 })],
    ['dot --tree 0', toDot(model)],
    ['svg --tree 0', toSvg(model)],
    ['js --threshold 0.2', toJavaScript(model, { threshold: 0.2 })],
    [
      'sql --dialect sqlite --table t --keep id,lang --probabilities',
      toSql(model, { dialect: 'sqlite', table: 't', keep: ['id', 'lang'], probabilities: true }),
    ],
  ])('--format %s prints what the library returns', async (flags, stdout) => {
    expect(await copse(['export', path, '--format', ...flags.split(' ')])).toEqual({
      status: 0,
      stdout,
      stderr: '',
    });
  });

  test('JSON loads as the same model', async () => {
    const { stdout } = await copse(['export', path, '--format', 'json']);
    expect(loadModel(stdout).toBytes()).toEqual(model.toBytes());
  });

  test("the format follows --output's extension", async () => {
    await copse(['export', path, '--output', inFolder('model.onnx')]);
    expect(new Uint8Array(readFileSync(inFolder('model.onnx')))).toEqual(toOnnx(model));
  });

  test.each([
    [[], /--format: text, rules/],
    [['--format', 'sql', '--max-depth', '1'], /--max-depth does not apply to --format sql/],
    [['--format', 'text', '--output', path], /overwrite the input/],
  ])('%j is a bad call', async (flags, message) => {
    expect(await copse(['export', path, ...flags])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});
