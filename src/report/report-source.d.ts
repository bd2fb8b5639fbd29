/** src/report/view/page.tsx, bundled by scripts/inline-plugin.js. */
declare module 'virtual:report-source' {
  const source: string;
  export default source;
}
