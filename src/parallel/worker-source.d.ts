/** src/worker.ts, bundled by scripts/worker-plugin.js. */
declare module 'virtual:worker-source' {
  const source: string;
  export default source;
}
