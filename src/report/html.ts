import script from 'virtual:report-source';
import type { ReportData } from './data.js';

/** Users' text is only in the JSON, where without `<` nothing can end the element or open a comment. */
export function pageOf(report: ReportData): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>Model report</title>
<style>
:root { color-scheme: light dark; background: light-dark(#f6f6f2, #151816); }
body { max-width: 68rem; margin: 0 auto; padding: clamp(0.75rem, 3vw, 2.5rem); }
</style>
</head>
<body>
<main></main>
<noscript>This report draws its charts with JavaScript. Open it in a browser that allows scripts.</noscript>
<script type="application/json" id="report">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
