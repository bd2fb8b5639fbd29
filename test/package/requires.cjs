// Run by scripts/check-package.js, after imports.mjs has written large.csv. It must exit by itself.
const assert = require('node:assert/strict');
const { train } = require('copse');
const { readTable } = require('copse/node');
const { loadModel } = require('copse/predict');

readTable('large.csv')
  .then((table) => train(table, { target: 'y', threads: 2 }))
  .then((model) => assert.equal(loadModel(model.toBytes()).predictOne({ a: 90, b: 5, c: 1 }), 'true'));
