/** runtime/runtime.ts, bundled by scripts/inline-plugin.js: a script that declares `runtime`. */
declare module 'virtual:export-runtime' {
  const source: string;
  export default source;
}
