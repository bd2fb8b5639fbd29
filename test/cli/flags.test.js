import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addLearnerFlags } from '../../src/cli/flags/learner.js';
import { withFlagNames } from '../../src/cli/flags/names.js';
import { addReadFlags } from '../../src/cli/flags/read.js';
import { amount, list, number, pairs } from '../../src/cli/flags/values.js';
import { LEARNER_OPTION_NAMES } from '../../src/options/learner.js';

test('every learner option has a flag', () => {
  const flags = addReadFlags(addLearnerFlags(new Command())).options.map((option) => option.attributeName());
  expect(flags).toEqual(expect.arrayContaining(LEARNER_OPTION_NAMES));
});

test('values take the shapes of the options', () => {
  expect(['7', '0.7%', '0.5'].map(amount)).toEqual([7, { fraction: 0.007 }, { fraction: 0.5 }]);
  expect(list('b\\,c, d', ['a'])).toEqual(['a', 'b,c', 'd']);
  expect(JSON.stringify(pairs(number, '')('<=50K=2,__proto__=3'))).toBe('{"<=50K":2,"__proto__":3}');
});

test("options in a message become flags, but not inside the user's text", () => {
  expect(
    withFlagNames('Column "`maxDepth`": set `maxDepth`, `task: \'regression\'` or `outOfBag: false`.'),
  ).toBe('Column "`maxDepth`": set --max-depth, --task regression or --no-out-of-bag.');
});
