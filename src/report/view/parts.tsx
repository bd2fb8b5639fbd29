import type { ComponentChild, ComponentChildren } from 'preact';

interface CardProps {
  readonly title: string;
  readonly caption: string;
  /** Takes a whole row of its grid. */
  readonly isWide?: boolean;
  readonly children: ComponentChildren;
}

export const Card = ({ title, caption, isWide, children }: CardProps) => (
  <figure class={isWide ? 'card wide' : 'card'}>
    <figcaption>
      <strong>{title}</strong>
      <span>{caption}</span>
    </figcaption>
    {children}
  </figure>
);

export function Heading({ level, ...rest }: { level: number; class: string; children: ComponentChildren }) {
  const Tag = `h${level}` as 'h2';
  return <Tag {...rest} />;
}

interface TableProps {
  readonly head: readonly ComponentChild[];
  readonly rows: readonly (readonly ComponentChild[])[];
  readonly kind?: string;
}

/** The first column holds the rows' headings. It scrolls sideways where it does not fit. */
export const Table = ({ head, rows, kind = '' }: TableProps) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus.
  <div class={`scroll ${kind}`} tabIndex={0}>
    <table>
      <thead>
        <tr>
          {head.map((cell) => (
            <th>{cell}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>{cells.map((cell, at) => (at === 0 ? <th>{cell}</th> : <td>{cell}</td>))}</tr>
        ))}
      </tbody>
    </table>
  </div>
);

export const Legend = ({ entries }: { entries: readonly (readonly [colour: string, text: string])[] }) => (
  <div class="legend">
    {entries.map(([background, text]) => (
      <span>
        <i style={{ background }} />
        {text}
      </span>
    ))}
  </div>
);

/** In characters. Longer names stand above their bars. */
const LONGEST_BESIDE = 40;

interface Bar {
  readonly name: string;
  readonly value: number;
  readonly text: string;
  readonly colour: string;
}

/** Bars from 0, on a scale that reaches at least `upTo`. They are HTML, so that long names wrap. */
export function Bars({ bars, upTo = 0 }: { bars: readonly Bar[]; upTo?: number }) {
  const values = bars.map(({ value }) => value);
  const lowest = Math.min(0, ...values);
  const span = Math.max(upTo, ...values) - lowest || 1;
  const share = (length: number): string => `${(100 * length) / span}%`;
  return (
    <ul class={bars.some(({ name }) => name.length > LONGEST_BESIDE) ? 'copse-bars stacked' : 'copse-bars'}>
      {bars.map(({ name, value, text, colour: background }) => (
        <li>
          <span>{name}</span>
          <span class="track">
            <i
              style={{
                background,
                width: share(Math.abs(value)),
                marginLeft: share(Math.min(0, value) - lowest),
              }}
            />
          </span>
          <span>{text}</span>
        </li>
      ))}
    </ul>
  );
}
