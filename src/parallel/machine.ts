/** What a container or the shell's limits leave of the machine, where Node does not say. */

/** A worker reserves up to this much of the address space, and ends the whole process if it cannot. */
const ADDRESSES_PER_WORKER = 1e9;

/** The numbers in a file of Linux's that follow `label`. None where it may not be read, or where Deno would ask first. */
function numbersIn(path: string, label = ''): number[] {
  if (globalThis.process?.platform !== 'linux' || process.versions.deno) return [];
  try {
    const text = process.getBuiltinModule('node:fs').readFileSync(path, 'utf8');
    return text
      .slice(text.indexOf(label) + label.length)
      .trim()
      .split(/\s+/)
      .map(Number);
  } catch {
    return [];
  }
}

/** In cores, by either version of control groups; NaN or below 0 where there is none. Node 22.12 knows it itself. */
function cpuQuota(): number {
  const [time, period] = ['cpu.max', 'cpu/cpu.cfs_quota_us', 'cpu/cpu.cfs_period_us'].flatMap((file) =>
    numbersIn(`/sys/fs/cgroup/${file}`),
  );
  return time / period;
}

export function coreCount(): number {
  const os = globalThis.process?.getBuiltinModule?.('node:os');
  const cores = os?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
  const quota = cpuQuota();
  return quota > 0 ? Math.min(cores, Math.ceil(quota)) : cores;
}

/** How many more workers fit under `ulimit -v`. */
export function roomForWorkers(): number {
  const [limit] = numbersIn('/proc/self/limits', 'Max address space');
  if (!(limit > 0)) return Number.POSITIVE_INFINITY;
  const [kilobytes] = numbersIn('/proc/self/status', 'VmSize:');
  return Math.floor((limit - 1024 * kilobytes) / ADDRESSES_PER_WORKER);
}
