import fs from 'node:fs';
import os from 'node:os';
import { afterEach, expect, it, vi } from 'vitest';
import { coreCount, roomForWorkers } from '../../src/parallel/machine.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

it.each([
  [{ 'cpu.max': '150000 100000\n' }, 2],
  [{ 'cpu.max': 'max 100000\n' }, 64],
  [{ 'cpu/cpu.cfs_quota_us': '400000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 4],
  [{ 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 64],
  [{}, 64],
])("keeps to a container's quota where Node 20 does not: %j", (files, cores) => {
  vi.stubGlobal('process', { ...process, platform: 'linux' });
  vi.spyOn(os, 'availableParallelism').mockReturnValue(64);
  vi.spyOn(fs, 'readFileSync').mockImplementation((path) =>
    files[path.replace('/sys/fs/cgroup/', '')].trimStart(),
  );
  expect(coreCount()).toBe(cores);
});

it.each([
  ['unlimited', Number.POSITIVE_INFINITY],
  ['1024000000', 0],
  ['4096000000', 3],
])('knows how many workers fit in an address space of %s bytes', (limit, room) => {
  const files = {
    '/proc/self/limits': `Max locked memory  8388608  8388608  bytes\nMax address space  ${limit}  ${limit}  bytes\n`,
    '/proc/self/status': 'VmPeak:\t  790000 kB\nVmSize:\t  728064 kB\n',
  };
  vi.stubGlobal('process', { ...process, platform: 'linux' });
  vi.spyOn(fs, 'readFileSync').mockImplementation((path) => files[path]);
  expect(roomForWorkers()).toBe(room);
});
