import { type PlotOptions, plot } from '@observablehq/plot';
import { element } from './dom.js';

/** In pixels: a chart on a phone. */
export const NARROW = 440;
const FONT = '11.5px system-ui, sans-serif';
let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(text: string): number {
  ruler ??= document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  ruler.font = FONT;
  return ruler.measureText(text).width;
}

export function shortened(text: string, room: number): string {
  if (textWidth(text) <= room) return text;
  const characters = [...text].slice(0, room);
  while (characters.length > 1 && textWidth(`${characters.join('')}…`) > room) characters.pop();
  return `${characters.join('')}…`;
}

/** A chart that is drawn again for each width, so that its text keeps its size. */
export function chart(description: string, optionsFor: (width: number) => PlotOptions): HTMLElement {
  const frame = element('div.chart');
  let drawnWidth = 0;
  const draw = (): void => {
    const width = frame.clientWidth;
    if (width === 0 || width === drawnWidth) return;
    drawnWidth = width;
    const picture = plot({ width, ariaLabel: description, ...optionsFor(width) });
    // Plot's own rules are in the report's sheet, as a page's policy may forbid style elements.
    picture.querySelector('style')?.remove();
    picture.role = 'img';
    frame.replaceChildren(picture);
  };
  // Drawing changes the frame's height, which an observer may not do while it is being called.
  new ResizeObserver(() => setTimeout(draw)).observe(frame);
  return frame;
}

export const position = (_: unknown, index: number): number => index;

/** The layout of a chart with a line for each name. Marks give a name's position as `y`. */
export function namedLines(names: readonly string[], width: number, lineHeight: number): PlotOptions {
  const room = Math.min(0.36 * width, Math.max(...names.map(textWidth)));
  const tickFormat = (position: number): string => shortened(names[position], room);
  return {
    height: names.length * lineHeight + 42,
    marginLeft: room + 12,
    marginTop: 4,
    marginBottom: 38,
    y: { type: 'band', domain: [...names.keys()], tickFormat, tickSize: 0, label: null, padding: 0.25 },
  };
}

/** Short ticks for numbers of any size: 0.25, 1500, 250k. */
export function tick(value: number): string {
  const size = Math.abs(value);
  const [unit, suffix] =
    size >= 1e9 ? [1e9, 'G'] : size >= 1e6 ? [1e6, 'M'] : size >= 1e4 ? [1e3, 'k'] : [1, ''];
  return `${Number((value / unit).toPrecision(8))}${suffix}`;
}

export const percentTick = (share: number): string => `${tick(100 * share)}%`;

/** An axis with a plain label in its middle. */
export const axis = (label: string | null, tickFormat = tick) =>
  ({ label, tickFormat, ticks: 5, tickSize: 3, labelAnchor: 'center', labelArrow: 'none' }) as const;
