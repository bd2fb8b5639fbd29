import fs from 'node:fs';
import os from 'node:os';
import { afterEach, expect, it, vi } from 'vitest';
import { coreCount } from '../../src/parallel/cores.js';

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
  vi.stubGlobal('process', { ...process, platform: 'linux', versions: { uv: '1.46.0' } });
  vi.spyOn(os, 'availableParallelism').mockReturnValue(64);
  vi.spyOn(fs, 'readFileSync').mockImplementation((path) =>
    files[path.replace('/sys/fs/cgroup/', '')].trimStart(),
  );
  expect(coreCount()).toBe(cores);
});
