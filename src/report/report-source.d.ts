/** src/report/view/page.ts, bundled by scripts/inline-plugin.js. */
declare module 'virtual:report-source' {
  const source: string;
  export default source;
}
