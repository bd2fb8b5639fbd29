/** What every runtime and bundler must do alike. It imports nothing, so that it runs in any of them. */

const LEARNERS = [
  { target: 'kind', trees: 120 },
  { target: 'isLarge', trees: 10, classWeights: 'balanced' },
  { target: 'size', trees: 10, algorithm: 'extra-trees' },
  { target: 'kind', trees: 4, base: 'c45' },
  { target: 'isLarge', trees: 4, base: 'id3' },
  { target: 'kind', algorithm: 'cart', criterion: 'entropy', costComplexity: 0.001 },
];

/** Numbers, categories, dates and gaps, in rows enough to be worth starting workers for. */
export function sampleCsv(rowCount = 2000) {
  let state = 1;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const lines = ['width,height,noise,city,day,size,isLarge,kind'];
  for (let row = 0; row < rowCount; row++) {
    const [width, height, city] = [below(5000) / 100, below(300), below(6)];
    const size = Math.round(width * height) + below(2000);
    const cells = [
      below(10) ? width : '',
      height,
      below(1000),
      ['Oslo', 'Zürich', '北京', 'Lima', 'Pune', ''][city],
    ];
    const day = `2024-0${1 + below(9)}-1${below(10)}`;
    lines.push([...cells, day, size, size > 7000, 'abc'[(city + (height > 150) + !below(8)) % 3]].join(','));
  }
  return lines.join('\n');
}

async function digest(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Watches the runtime's own Worker class, since the library keeps tiny jobs on the calling thread. */
function watchWorkers() {
  const { prototype } = globalThis.process?.getBuiltinModule?.('node:worker_threads').Worker ?? Worker;
  const { postMessage } = prototype;
  const growers = new Set();
  prototype.postMessage = function (message) {
    if (message.job === 'grow') growers.add(this);
    postMessage.call(this, message);
  };
  return growers;
}

/** `files` maps names to arrays of bytes: tables in the formats whose readers are loaded on demand. */
export async function runScenario(copse, scoring, files = {}) {
  const growers = watchWorkers();
  const table = await copse.parseTable(sampleCsv());
  const results = [];
  for (const learner of LEARNERS) {
    const model = await copse.train(table, { ...learner, threads: 2 });
    const predictions = JSON.stringify([
      await copse.predictAsync(model, table, { threads: 2 }),
      scoring.loadModel(model.toBytes()).predict(table),
    ]);
    results.push(await digest(model.toBytes()), await digest(new TextEncoder().encode(predictions)));
  }
  for (const [name, bytes] of Object.entries(files)) {
    const encoding = /\.([\w-]+)\.csv$/.exec(name)?.[1];
    results.push([name, (await copse.parseTable(Uint8Array.from(bytes), { encoding })).toRecords()]);
  }
  return { results, workers: growers.size, sharesMemory: typeof SharedArrayBuffer === 'function' };
}
