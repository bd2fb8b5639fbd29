import { execFileSync } from 'node:child_process';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addFlags, asFlag, inFlags } from '../../src/cli/flags/flags.js';
import { phrase, setting } from '../../src/core/message.js';
import { LEARNER_OPTIONS } from '../../src/options/learner-options.js';
import { option, pickOptions } from '../../src/options/option.js';
import { oneOf } from '../../src/options/rules.js';
import { FILE_OPTIONS } from '../../src/read/options.js';

const TABLE = { ...LEARNER_OPTIONS, ...FILE_OPTIONS };

function parsed(words, table = TABLE) {
  const command = addFlags(new Command().exitOverride(), table);
  return pickOptions(table, command.parse(words, { from: 'user' }).opts());
}

const shellWords = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' })
    .slice(0, -1)
    .split('\n');

const choices = Object.entries(TABLE).flatMap(([name, { choices = [], off }]) =>
  choices.filter((choice) => choice !== false || off).map((choice) => [name, choice]),
);

test.each([
  ...choices,
  ['sampleRows', 7],
  ['sampleRows', { fraction: 0.007 }],
  ['featuresPerSplit', 'sqrt'],
  ['ignore', ['b,c', "it's $HOME", '编号']],
  ['types', { 'post code': 'categorical' }],
  ['classWeights', JSON.parse('{"<=50K":2,"__proto__":3}')],
  ['delimiter', ';'],
  ['missing', ['?', '*']],
])('%s: %j, pasted into a shell as a flag, is the same setting', (name, value) => {
  const flag = asFlag(setting(name, value));
  expect(JSON.stringify(parsed(shellWords(flag)))).toBe(JSON.stringify({ [name]: value }));
});

test('flags take other spellings, and lists add up', () => {
  expect(parsed('-a C4.5 --sample-rows 0.5 --ignore a --ignore b,c'.split(' '))).toEqual({
    algorithm: 'c45',
    sampleRows: { fraction: 0.5 },
    ignore: ['a', 'b', 'c'],
  });
});

test('a bad value is refused in the words of text', () => {
  expect(() => parsed(['--features-per-split', '200%'])).toThrow(
    'a share such as 30%, sqrt or all, not "200%"',
  );
});

test('a switch may also take a word', () => {
  const table = { trim: option(oneOf(true, false, 'early'), { help: 'trim', off: { help: 'do not' } }) };
  const values = [[], ['--trim'], ['--trim', 'early'], ['--no-trim']].map(
    (words) => parsed(words, table).trim,
  );
  expect(values).toEqual([undefined, true, 'early', false]);
});

test("a message's settings become flags, and a cure that has none is left out", () => {
  const says = phrase`Column "\`maxDepth\`" needs ${setting('maxDepth')}.`;
  const cures = [phrase`pass ${setting('schema')}`, phrase`pass ${setting('outOfBag', false)}`];
  expect(inFlags({ says, cures })).toBe('Column "`maxDepth`" needs --max-depth. Pass --no-out-of-bag.');
});
