// Stores scikit-learn's trees for the seeded tables, passing over those that a tie decides:
//   node test/oracles/record-cart.js [tables for each setting]
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { PYTHON } from '../../bench/peers/peers.js';
import { CART_SETTINGS, cartTable } from './cart-tables.js';
import { fingerprint, writeStored } from './stored.js';

const tablesEach = Number(process.argv[2] ?? 6);
const script = fileURLToPath(new URL('cart_oracle.py', import.meta.url));
const python = spawn(PYTHON, [script], { stdio: ['pipe', 'pipe', 'inherit'] });
const lines = createInterface({ input: python.stdout })[Symbol.asyncIterator]();

const results = [];
let seed = 0;
for (const setting of Object.keys(CART_SETTINGS)) {
  for (const goal = results.length + tablesEach; results.length < goal; seed++) {
    if (seed > 50 * goal) throw new Error(`Ties decide nearly every table for "${setting}".`);
    python.stdin.write(`${JSON.stringify(cartTable(setting, seed))}\n`);
    const result = JSON.parse((await lines.next()).value);
    if (result) results.push({ setting, seed, leaves: result.leaves, answers: fingerprint(result.answers) });
  }
}
python.stdin.end();
writeStored('cart-random', results);
