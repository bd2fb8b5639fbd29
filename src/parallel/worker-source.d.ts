/** src/worker.ts, bundled by scripts/inline-plugin.js. */
declare module 'virtual:worker-source' {
  const source: string;
  export default source;
}
