export const ACCENT = '#2f8f6b';
export const LOW = '#3d7fd1';
export const HIGH = '#e0662f';
export const NEUTRAL = '#8b918d';

/** Light or dark follows the `color-scheme` of the page. */
const CSS = `
.copse-report, .copse-tree, .copse-bars {
  --ink: light-dark(#1d2421, #e7ebe8); --soft: light-dark(#5c6661, #a2aca6);
  --line: light-dark(#e0e2dc, #323935); --paper: light-dark(#fff, #1e2320);
  --wash: light-dark(#eef5f1, #25322c);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
  * { box-sizing: border-box; }
  .legend { display: flex; flex-wrap: wrap; gap: 0.2em 1em; margin: 0.5em 0; color: var(--soft); font-size: 0.85em; }
  .legend i { display: inline-block; width: 0.75em; height: 0.75em; margin-right: 0.4em; border-radius: 50%; }
  :focus-visible:not([tabindex='-1']) { outline: 2px solid ${ACCENT}; outline-offset: 1px; }
}
.copse-report {
  .title { margin: 0; font-size: clamp(1.5em, 4vw, 2.1em); line-height: 1.2; letter-spacing: -0.02em; }
  .heading { margin: 1.6em 0 0.2em; font-size: 1.2em; }
  p { margin: 0.3em 0 0.8em; color: var(--soft); }
  .caution {
    margin-top: 1em; padding: 0.7em 1em; border-radius: 8px; color: var(--ink);
    background: light-dark(#fbf0d5, #3b3219);
  }
  .grid, .tiles, .panels { display: grid; gap: 0.8em; margin-top: 0.8em; }
  .grid { display: flex; flex-wrap: wrap; > * { flex: 1 1 max(24em, 40%); } > .wide { flex-basis: 100%; } }
  .tiles { grid-template-columns: repeat(auto-fit, minmax(9.5em, 1fr)); }
  .tiles:has(> :nth-child(6)) { grid-template-columns: repeat(auto-fit, minmax(max(9.5em, 30%), 1fr)); }
  .panels { grid-template-columns: repeat(auto-fill, minmax(min(16em, 100%), 1fr)); gap: 1em 1.5em; }
  .card, .tile { min-width: 0; margin: 0; padding: 0.9em 1.1em; border: 1px solid var(--line); border-radius: 10px; background: var(--paper); break-inside: avoid; }
  .tile > *, figcaption > * { display: block; }
  .tile strong { font-size: 1.8em; line-height: 1.25; letter-spacing: -0.02em; }
  .tile small, figcaption span { color: var(--soft); font-size: 0.85em; }
  figcaption { margin-bottom: 0.7em; }
  .panels b { font-size: 0.9em; font-weight: 600; }
  .chart svg { display: block; max-width: 100%; overflow: visible; font-size: 11.5px; color: var(--soft); }
  .chart .names { fill: var(--ink); }
  .slider { display: flex; flex-wrap: wrap; align-items: center; gap: 0 0.8em; font-size: 0.9em; font-variant-numeric: tabular-nums; }
  .slider input { flex: 1; width: auto; min-height: 1.8em; padding: 0; border: 0; accent-color: ${ACCENT}; }
  .slider button { margin-top: 0.5em; }
  .slider span { flex-basis: 100%; }
  .scroll { overflow: auto; }
  .scroll.short { max-height: 19em; }
  table { width: 100%; border-collapse: collapse; font-size: 0.9em; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
  th, td { padding: 0.35em 0.5em; border: 0; border-top: 1px solid var(--line); text-align: right; font-weight: 400; }
  th:first-child { position: sticky; left: 0; padding-left: 0; background: var(--paper); text-align: left; }
  thead th { border: 0; color: var(--soft); }
  .matrix { margin-bottom: 0.8em; }
  .matrix :is(th, td) { padding: 1px; border: 0; text-align: center; }
  .matrix th:first-child { width: 1%; padding-right: 0.7em; text-align: left; }
  .matrix th span { display: block; width: max-content; max-width: min(16em, 30vw); overflow-wrap: anywhere; }
  .matrix td span { display: block; padding: 1em 0.4em; border-radius: 5px; }
  .matrix.dense { font-size: 0.8em; td span { padding: 0.15em 0.3em; } }
  .details { margin-top: 1.6em; color: var(--soft); font-size: 0.9em; }
  .details > summary { cursor: pointer; }
}
.copse-bars {
  display: grid; grid-template-columns: fit-content(55%) minmax(20%, 1fr) max-content; gap: 0.35em 0.7em;
  margin: 0.6em 0; padding: 0; font-size: 0.9em; font-variant-numeric: tabular-nums; line-height: 1.25;
  li { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; }
  li > :last-child { min-width: 3.8em; text-align: right; }
  &.stacked { grid-template-columns: minmax(0, 1fr) max-content; row-gap: 0.6em; }
  &.stacked li > :first-child { grid-column: 1 / -1; }
  .track { border-radius: 2px; background: var(--wash); }
  i { display: block; min-width: 1px; height: 0.85em; border-radius: 2px; }
}
.copse-tree {
  --indent: clamp(0.55em, 2vw, 1.3em);
  ul, ol { margin: 0; padding: 0; list-style: none; }
  ul > li {
    --left: min(var(--level, 0) * var(--indent), 33%);
    padding-left: var(--left);
    background: repeating-linear-gradient(to right, var(--line) 0 1px, transparent 1px var(--indent)) 0.75em 0 / var(--left) 100% no-repeat;
  }
  small { color: var(--soft); }
  .row { display: flex; align-items: start; border-radius: 6px; }
  .row:hover, .row.selected { background: var(--wash); }
  button { min-height: 0; margin: 0; padding: 0.25em 0.3em; border: 0; background: none; box-shadow: none; color: inherit; font: inherit; text-align: left; cursor: pointer; }
  .fold, .zoom { flex: none; width: 1.6em; color: var(--soft); text-align: center; }
  button.fold::before { content: ''; display: inline-block; border: 0.3em solid transparent; border-left: 0.45em solid; border-right: 0; }
  button.fold[aria-expanded='true']::before { rotate: 90deg; }
  button.zoom::before { content: ''; display: inline-block; width: 0.8em; height: 0.8em; padding: 2px; box-sizing: border-box; border: 1px solid; border-radius: 50%; background: currentcolor content-box; opacity: 0.6; }
  button.zoom:hover { color: ${ACCENT}; }
  .row:not(.leaf) .node { cursor: pointer; }
  .node { display: flex; flex: 1; flex-wrap: wrap; align-items: center; gap: 0 0.6em; min-width: 0; padding: 0.25em 0.3em; }
  .outcome { display: flex; align-items: center; gap: 0 0.6em; margin-left: auto; color: var(--soft); font-size: 0.87em; }
  .outcome b { flex: none; max-width: min(24em, 40vw); font-weight: 400; }
  .leaf .outcome b { color: var(--ink); font-weight: 650; }
  .bar { display: flex; flex: none; width: clamp(2.5em, 10vw, 7em); height: 0.6em; overflow: hidden; border-radius: 0.3em; background: var(--line); }
  .more { margin: 0.3em 0 0.6em 1.6em; }
  .trail { display: flex; flex-wrap: wrap; max-height: 9em; margin-bottom: 0.4em; overflow: auto; color: var(--soft); font-size: 0.9em; }
  .trail li::after { content: '›' / ''; }
  .trail button { text-decoration: underline; }
  .tools { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4em; margin-bottom: 0.4em; }
  .tools .legend { margin-right: auto; }
  .tools button { padding: 0.2em 0.7em; border: 1px solid var(--line); border-radius: 6px; font-size: 0.85em; }
}`;

/** An adopted sheet, unlike a style element, is allowed under a strict content security policy. */
export function adoptStyles(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(CSS);
  document.adoptedStyleSheets.push(sheet);
}
