export const ACCENT = '#2f8f6b';
export const LOW = '#3d7fd1';
export const HIGH = '#e0662f';
export const NEUTRAL = '#8b918d';

const CLASS_COLOURS = [
  LOW,
  HIGH,
  ACCENT,
  '#a463c9',
  '#d4a514',
  '#d9598c',
  '#36b3c2',
  '#96694b',
  '#86a832',
  NEUTRAL,
];

export const classColour = (index: number): string => CLASS_COLOURS[index % CLASS_COLOURS.length];

/** Light or dark follows the `color-scheme` of the page. */
const CSS = `
.copse-report, .copse-tree {
  --ink: light-dark(#1d2421, #e7ebe8); --soft: light-dark(#5c6661, #a2aca6);
  --line: light-dark(#e0e2dc, #323935); --paper: light-dark(#fff, #1e2320);
  --wash: light-dark(#eef5f1, #25322c);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
  * { box-sizing: border-box; }
  .legend { display: flex; flex-wrap: wrap; gap: 0.2em 1em; margin: 0.5em 0; color: var(--soft); font-size: 0.85em; }
  .legend i { display: inline-block; width: 0.75em; height: 0.75em; margin-right: 0.4em; border-radius: 50%; }
  :focus-visible { outline: 2px solid ${ACCENT}; outline-offset: 1px; }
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
  .grid { grid-template-columns: repeat(auto-fit, minmax(min(24em, 100%), 1fr)); }
  .tiles { grid-template-columns: repeat(auto-fit, minmax(9.5em, 1fr)); }
  .panels { grid-template-columns: repeat(auto-fill, minmax(min(16em, 100%), 1fr)); gap: 1em 1.5em; }
  .card, .tile { min-width: 0; margin: 0; padding: 0.9em 1.1em; border: 1px solid var(--line); border-radius: 10px; background: var(--paper); break-inside: avoid; }
  .tile > *, figcaption > * { display: block; }
  .tile strong { font-size: 1.8em; line-height: 1.25; letter-spacing: -0.02em; }
  .tile small, figcaption span { color: var(--soft); font-size: 0.85em; }
  figcaption { margin-bottom: 0.7em; }
  .panels b { font-size: 0.9em; font-weight: 600; }
  .chart svg { display: block; max-width: 100%; overflow: visible; font-size: 11.5px; color: var(--soft); }
  .scroll { overflow: auto; }
  .scroll.short { max-height: 19em; }
  table { width: 100%; border-collapse: collapse; font-size: 0.9em; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
  th, td { padding: 0.35em 0.5em; border: 0; border-top: 1px solid var(--line); text-align: right; font-weight: 400; }
  th:first-child { padding-left: 0; text-align: left; }
  thead th { border: 0; color: var(--soft); }
  .matrix { margin-bottom: 0.8em; }
  .matrix :is(th, td) { padding: 1px; border: 0; text-align: center; }
  .matrix th:first-child { width: 1%; padding-right: 0.7em; text-align: left; white-space: nowrap; }
  .matrix td span { display: block; padding: 1em 0.4em; border-radius: 5px; }
  .matrix.dense { font-size: 0.8em; td span { padding: 0.15em 0.3em; } }
  .details { margin-top: 1.6em; color: var(--soft); font-size: 0.9em; }
  .details > summary { cursor: pointer; }
}
.copse-tree {
  ul { margin: 0; padding: 0; list-style: none; }
  ul ul { margin-left: 0.75em; padding-left: clamp(0.15em, 1vw, 0.7em); border-left: 1px solid var(--line); }
  .branches { overflow-x: auto; padding: 3px; }
  li { min-width: 14em; }
  .row { display: flex; align-items: start; border-radius: 6px; }
  .row:hover, .row.selected { background: var(--wash); }
  button { min-height: 0; margin: 0; padding: 0.25em 0.3em; border: 0; background: none; box-shadow: none; color: inherit; font: inherit; text-align: left; cursor: pointer; }
  .fold { flex: none; width: 1.6em; color: var(--soft); text-align: center; }
  button.fold::before { content: ''; display: inline-block; border: 0.3em solid transparent; border-left: 0.45em solid; border-right: 0; }
  button.fold[aria-expanded='true']::before { rotate: 90deg; }
  .node { display: flex; flex: 1; flex-wrap: wrap; align-items: center; gap: 0 0.6em; min-width: 0; padding: 0.25em 0.3em; }
  .outcome { display: flex; align-items: center; gap: 0.6em; margin-left: auto; color: var(--soft); font-size: 0.87em; }
  .outcome b { flex: none; max-width: min(24em, 40vw); font-weight: 400; }
  .leaf .outcome b { color: var(--ink); font-weight: 650; }
  .bar { display: flex; flex: none; width: clamp(2.5em, 10vw, 7em); height: 0.6em; overflow: hidden; border-radius: 0.3em; background: var(--line); }
  .more { margin: 0.3em 0 0.6em 1.6em; }
  .tools { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4em; margin-bottom: 0.4em; }
  .tools .legend { margin-right: auto; }
  .tools button { padding: 0.2em 0.7em; border: 1px solid var(--line); border-radius: 6px; font-size: 0.85em; }
}`;

let sheet: CSSStyleSheet | undefined;

/** An adopted sheet, unlike a style element, is allowed under a strict content security policy. */
export function adoptStyles(): void {
  if (sheet) return;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(CSS);
  document.adoptedStyleSheets.push(sheet);
}
