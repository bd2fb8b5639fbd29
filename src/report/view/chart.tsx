import { type PlotOptions, plot, text } from '@observablehq/plot';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { tick } from './numbers.js';
import { NEUTRAL } from './styles.js';

/** Leaves room for the vertical axis's title above its ticks, and for the other's below two lines of dates. */
export const FRAME = { height: 280, marginLeft: 52, marginBottom: 46, marginTop: 26, marginRight: 18 };
export const DASHED = { stroke: NEUTRAL, strokeDasharray: '3 4' };

const FONT_SIZE = 11.5;
const LINE_HEIGHT = 1.2;
/** Names stand beside their lines while they leave the rest of the width to the marks. */
const NAME_SHARE = 0.36;
let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(words: string): number {
  ruler ??= document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  ruler.font = `${FONT_SIZE}px system-ui, sans-serif`;
  return ruler.measureText(words).width;
}

/** Breaks between words, and inside a word only where it is wider than the room. */
function wrapped(name: string, room: number): string[] {
  const pieces = name.split(/(?<=[\s_/])/).flatMap((word) => (textWidth(word) > room ? [...word] : word));
  const lines = [''];
  for (const piece of pieces) {
    if (lines.at(-1) && textWidth(lines.at(-1) + piece) > room) lines.push('');
    lines[lines.length - 1] += piece.replace(/\s/, ' ');
  }
  return lines;
}

interface ChartProps {
  readonly description: string;
  optionsFor(width: number): PlotOptions;
}

/** A chart that is drawn again for each width, so that its text keeps its size. */
export function Chart({ description, optionsFor }: ChartProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    // Drawing changes the frame's height, which an observer may not do while it is being called.
    const observer = new ResizeObserver(() => setTimeout(() => setWidth(element.clientWidth)));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const picture = plot({ width, ariaLabel: description, ...optionsFor(width) });
    // Plot's own rules are in the report's sheet, as a page's policy may forbid style elements.
    picture.querySelector('style')?.remove();
    picture.role = 'img';
    frame.current?.replaceChildren(picture);
  }, [width, description, optionsFor]);
  return <div class="chart" ref={frame} />;
}

/**
 * The layout of a chart with a line for each name, `pitch` high. Names are never cut: where one is long,
 * each stands above its line, and wraps. `middles` are the lines' places, for the marks' `y`.
 */
export function namedLines(names: readonly string[], width: number, pitch: number) {
  const widest = Math.max(...names.map(textWidth));
  const areBeside = widest <= NAME_SHARE * width;
  let bottom = 0;
  const lines = names.map((name) => {
    const parts = areBeside ? [name] : wrapped(name, width);
    const top = bottom;
    bottom += pitch + (areBeside ? 0 : 6 + parts.length * FONT_SIZE * LINE_HEIGHT);
    return { words: parts.join('\n'), top: top + 4, middle: bottom - pitch / 2 };
  });
  const place = areBeside
    ? ({ y: 'middle', textAnchor: 'end', dx: -8 } as const)
    : ({ y: 'top', lineAnchor: 'top', className: 'names' } as const);
  const marginBottom = 38;
  return {
    frame: {
      height: bottom + marginBottom,
      marginLeft: areBeside ? widest + 12 : 0,
      marginTop: 0,
      marginBottom,
      y: { type: 'identity', axis: null },
    } as const,
    middles: lines.map(({ middle }) => middle),
    nameMark: text(lines, { text: 'words', frameAnchor: 'left', lineHeight: LINE_HEIGHT, ...place }),
  };
}

const plainAxis = (label: string | null, tickFormat: (value: number) => string) =>
  ({ label, tickFormat, ticks: 5, tickSize: 3, labelArrow: 'none' }) as const;

export const xAxis = (label: string | null, tickFormat = tick) =>
  ({ ...plainAxis(label, tickFormat), labelAnchor: 'center' }) as const;

export const yAxis = (label: string | null, tickFormat = tick) =>
  ({ ...plainAxis(label, tickFormat), labelAnchor: 'top', grid: true }) as const;

/** Spread over an axis whose values are dates. */
export const DATES = { type: 'utc', tickFormat: undefined, ticks: 4 } as const;
