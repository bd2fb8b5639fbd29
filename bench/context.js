import { paragraph } from './markdown.js';
import { isInstalled, PEERS, startPeer } from './peers/peers.js';
import { toMatrix } from './tables/matrix.js';
import { generatedSet, listSets, loadSet } from './tables/sets.js';

const QUICK_ROWS = 1000;
const QUICK_TREES = 5;

async function startWarmPeer(name, threads) {
  const peer = startPeer(name, threads);
  const { version } = await peer.ask('version');
  if (name !== 'weka') {
    await peer.load(toMatrix(loadSet(generatedSet('warm-up', { rows: 400, features: 10 }))));
    await peer.fit({ trees: 10 });
    await peer.predict();
  }
  return { ...peer, version };
}

/** What a section needs from the command line: `{ folder, sets, peers, repeats, threads, quick, chart }`. */
export function createContext({
  folder,
  sets: chosenSets,
  peers: chosenPeers,
  repeats,
  threads,
  quick,
  chart,
}) {
  const running = new Map();
  const maxRows = quick ? QUICK_ROWS : Number.POSITIVE_INFINITY;

  function isUsable(name) {
    if (chosenPeers && !chosenPeers.includes(name)) return false;
    if (!isInstalled(name))
      paragraph(`Skipped ${PEERS[name].label}: run bench/install-peers.sh to install it.`);
    return isInstalled(name);
  }

  function choose(sets) {
    const chosen = sets.filter((set) => !chosenSets || chosenSets.includes(set.name));
    for (const { name, absent } of chosen) if (absent) paragraph(`Skipped ${name}: ${absent}.`);
    return chosen.filter((set) => !set.absent);
  }

  return {
    folder,
    repeats,
    threads,
    quick,
    chart,
    maxRows: quick ? QUICK_ROWS : undefined,
    trees: (count = 100) => (quick ? QUICK_TREES : count),
    load: (set) => loadSet(set, maxRows),
    /** Those of `sets` that `--sets` allows. */
    choose,
    /** The data folder's sets: those that `--sets` names, or else those in `usual`, or else all. */
    sets(usual = []) {
      const all = choose(listSets(folder));
      const preferred = all.filter((set) => usual.includes(set.name));
      return chosenSets || preferred.length === 0 ? all : preferred;
    },
    askedFor: (name) => Boolean(chosenPeers?.includes(name)),
    /** Whether a peer is both wanted and installed; it says so where one is absent. */
    isUsable,
    /** The usable peers among `names`, running and warm. */
    async peers(...names) {
      const usable = names.filter(isUsable);
      for (const name of usable)
        if (!running.has(name)) running.set(name, await startWarmPeer(name, threads));
      return usable.map((name) => running.get(name));
    },
    stopPeers() {
      const stopped = [...running.values()];
      for (const peer of stopped) peer.stop();
      running.clear();
      return stopped;
    },
  };
}
