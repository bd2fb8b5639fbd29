import { expect, test } from 'vitest';
import { trainSync } from '../../src/index.js';
import { cartTable } from '../oracles/cart-tables.js';
import { fingerprint, readStored } from '../oracles/stored.js';

test.each(readStored('cart-random'))("CART grows scikit-learn's tree: $setting, seed $seed", (stored) => {
  const { train, probe, options } = cartTable(stored.setting, stored.seed);
  const model = trainSync(train, options);
  const answers = model.task === 'regression' ? model.predict(probe) : model.probabilities(probe);
  expect(model.leafCount).toBe(stored.leaves);
  expect(fingerprint(answers)).toBeCloseTo(stored.answers, 9);
});
