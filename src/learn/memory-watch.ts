import { outOfMemory } from '../parallel/failure.js';
import type { Tree } from '../tree/layout.js';

/** One tree may be unlike the rest; this many, or this share of the memory, tell the whole. */
const TELLING_TREES = 8;
const TELLING_SHARE = 0.05;
/** The objects around a tree's buffer. */
const BYTES_PER_TREE = 1000;

/** What the machine or its container has. Browsers do not say, and there an allocation simply fails. */
function memoryLimit(): number {
  const total = globalThis.process?.getBuiltinModule?.('node:os').totalmem() ?? Number.POSITIVE_INFINITY;
  return Math.min(total, globalThis.process?.constrainedMemory?.() || total);
}

const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

/**
 * Returns what to call with each tree grown. Operating systems grant more memory than they have and later
 * kill the process, so a forest that cannot fit is refused as soon as its first trees show that.
 */
export function memoryWatch(treeCount: number): (tree: Tree, extraBytes: number) => void {
  let limit: number | undefined;
  let seen = 0;
  let bytes = 0;
  return (tree, extraBytes) => {
    seen++;
    bytes += tree.numbers.buffer.byteLength + extraBytes + BYTES_PER_TREE;
    const expected = (bytes / seen) * treeCount;
    if (expected < 1e8) return;
    limit ??= memoryLimit();
    if (expected > limit && (seen >= TELLING_TREES || bytes > TELLING_SHARE * limit)) {
      throw outOfMemory(undefined, `: the forest would take ${gigabytes(expected)} of ${gigabytes(limit)}`);
    }
  };
}
