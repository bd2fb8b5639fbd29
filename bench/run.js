import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { createContext } from './context.js';
import { paragraph } from './markdown.js';
import { warmUp } from './peers/copse.js';
import { PEERS } from './peers/peers.js';
import { SECTIONS } from './sections/index.js';
import { largeSets, listSets, shapeSets } from './tables/sets.js';
import { SLOW_SECONDS, timed } from './timing.js';

const listOf = (allowed) => (text) => {
  const names = text.split(',');
  const unknown = names.find((name) => allowed && !allowed.includes(name));
  if (unknown !== undefined) throw new InvalidArgumentError(`Choose from ${allowed.join(', ')}.`);
  return names;
};

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

const FOLDER_HELP = `benchmark.json lists CSV files, of which every fifth row is held out. A target of -1 is the last column.
  [{ "name": "rain", "file": "rain.csv", "target": "wet", "task": "classification", "ignore": [], "header": true }]
A file may be gzipped. "delimiter" is otherwise detected, and "categorical" lists columns of codes.`;

const sectionNames = SECTIONS.map(({ name }) => name);
const sectionHelp = SECTIONS.map(
  ({ name, about, optIn }) => `  ${name.padEnd(12)}${about}${optIn ? ' (only with --only)' : ''}`,
);
const command = new Command('npm run bench --')
  .description('Times copse beside its peers and prints Markdown.')
  .argument('[folder]', 'a data folder with a benchmark.json (default: generated tables)')
  .option('--only <sections>', 'sections to run', listOf(sectionNames))
  .option('--skip <sections>', 'sections to leave out', listOf(sectionNames))
  .option('--sets <names>', 'tables to use', listOf())
  .option(
    '--peers <names>',
    `${Object.keys(PEERS).join(', ')} or none`,
    listOf([...Object.keys(PEERS), 'none']),
  )
  .option('--repeats <count>', 'runs to take the best of', count, 3)
  .option('--threads <count>', 'threads for every library', count, 2)
  .option('--chart <file>', 'draw the headline as an SVG picture')
  .option('--quick', 'tiny tables and forests, to check that the benchmark works')
  .addHelpText('after', `\nSections:\n${sectionHelp.join('\n')}\n\n${FOLDER_HELP}`)
  .parse();

const options = command.opts();
// npm runs scripts from the package's root, and the folder is relative to where the user stood.
const folder = command.args[0] && resolve(process.env.INIT_CWD ?? '.', command.args[0]);
if (folder && !existsSync(join(folder, 'benchmark.json'))) command.error(`${folder} has no benchmark.json.`);
const chart = options.chart && resolve(process.env.INIT_CWD ?? '.', options.chart);
const setNames = [...listSets(folder), ...largeSets(), ...shapeSets()].map(({ name }) => name);
const unknownSet = options.sets?.find((name) => !setNames.includes(name));
if (unknownSet !== undefined)
  command.error(`There is no set "${unknownSet}". Choose from ${setNames.join(', ')}.`);

const context = createContext({ ...options, folder, chart });
const isWanted = ({ name, optIn }) =>
  (options.only?.includes(name) ?? !optIn) && !options.skip?.includes(name);

// Leaving through `exit` removes the scratch folder.
process.on('SIGINT', () => process.exit(130));

paragraph(
  `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores; Node ${process.versions.node}; ${options.threads} threads. A time is the best of ${options.repeats} in a warm process, but a run that takes over ${SLOW_SECONDS} s is not repeated.`,
);
if (options.quick) paragraph('**A quick run: these figures mean nothing.**');
await warmUp(options.threads);

for (const { name } of SECTIONS.filter(isWanted)) {
  try {
    const section = await import(`./sections/${name}.js`);
    paragraph(`## ${section.title}`);
    const { seconds } = await timed(() => section.run(context));
    console.error(`(${name} took ${Math.round(seconds)} s)\n`);
  } catch (error) {
    paragraph(`\n**The section "${name}" failed: ${error.message}**`);
    console.error(error);
    process.exitCode = 1;
  }
  const versions = context.stopPeers().map((peer) => `${peer.label} ${peer.version}`);
  if (versions.length > 0) paragraph(`Peers: ${versions.join('; ')}.`);
}
