import { importance, toText, train } from 'copse';
import { readTable } from 'copse/node';

const penguins = await readTable('node_modules/copse/examples/penguins.json');

const forest = await train(penguins, { target: 'Species', task: 'classification' });
console.log(`Out-of-bag accuracy of ${forest.treeCount} trees: ${forest.outOfBag.accuracy.toFixed(3)}`);
console.log(`The most telling column: ${importance(forest)[0].feature}`);

const newcomer = {
  Island: 'Dream',
  'Beak Length (mm)': 49,
  'Beak Depth (mm)': 19,
  'Flipper Length (mm)': 196,
  'Body Mass (g)': 3800,
  Sex: null,
};
console.log(`A newcomer is a ${forest.predictOne(newcomer)}.\n`);

console.log(toText(await train(penguins, { target: 'Species', algorithm: 'cart', maxDepth: 2 })));
