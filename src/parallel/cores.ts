/** libuv counts a container's CPU quota only from 1.49 on, which came with Node 22.12. */
function ignoresQuota({ versions, platform }: NodeJS.Process): boolean {
  return (
    platform === 'linux' && !versions.deno && !versions.bun && Number.parseInt(versions.uv.slice(2), 10) < 49
  );
}

/** In cores, by either version of Linux's control groups; NaN or below 0 where there is none. */
function quota(): number {
  const read = (file: string): number[] | undefined => {
    try {
      return process
        .getBuiltinModule('node:fs')
        .readFileSync(`/sys/fs/cgroup/${file}`, 'utf8')
        .split(' ')
        .map(Number);
    } catch {
      return undefined;
    }
  };
  const [time, period] =
    read('cpu.max') ?? ['quota', 'period'].flatMap((name) => read(`cpu/cpu.cfs_${name}_us`) ?? []);
  return time / period;
}

export function coreCount(): number {
  const os = globalThis.process?.getBuiltinModule?.('node:os');
  if (!os) return globalThis.navigator?.hardwareConcurrency ?? 1;
  const allowed = ignoresQuota(process) ? quota() : Number.NaN;
  return allowed > 0 ? Math.min(os.availableParallelism(), Math.ceil(allowed)) : os.availableParallelism();
}
