import type { ComponentChild } from 'preact';
import { counted } from '../../../core/words.js';
import { classColour } from '../../../describe/palette.js';
import type { ReportNode } from '../../data.js';
import { ACCENT } from '../styles.js';

interface LineProps {
  readonly node: ReportNode;
  /** Below the node at the top of the view. */
  readonly level: number;
  /** Undefined where there is nothing to unfold. */
  readonly isOpen?: boolean;
  /** Undefined where nodes cannot be selected. */
  readonly isSelected?: boolean;
  /** Shown under the line. */
  readonly details?: ComponentChild;
  onFold(): void;
  onSelect(): void;
  onFocus(): void;
}

/** Indents stop at a third of the width, so deeper lines also give their level as a number. */
const DEEPEST_PLAIN = 10;

export const conditionOf = ({ condition }: ReportNode): string => condition || 'All rows';

function Outcome({ node: { answer, evidence, shares, height, hiddenLeaves } }: { node: ReportNode }) {
  const piece = (background: string, share: number) => <i style={{ background, width: `${100 * share}%` }} />;
  const hidden = hiddenLeaves > 0 ? `, ${counted(hiddenLeaves, 'leaf', 'leaves')} not shown` : '';
  return (
    <span class="outcome">
      <b>{`→ ${answer}`}</b>
      <span>{`(${evidence}${hidden})`}</span>
      <span class="bar">
        {height === null
          ? shares.map(([classIndex, share]) => piece(classColour(classIndex), share))
          : piece(ACCENT, Math.max(0.03, height))}
      </span>
    </span>
  );
}

export function Line({ node, level, isOpen, isSelected, details, onFold, onSelect, onFocus }: LineProps) {
  const name = node.condition || 'all rows';
  const isEnd = isOpen === undefined;
  const words = [
    <span>
      {level > DEEPEST_PLAIN && <small>{`level ${level} `}</small>}
      {conditionOf(node)}
    </span>,
    <Outcome node={node} />,
  ];
  return (
    // biome-ignore lint/a11y/useAriaPropsSupportedByRole: ARIA gives list items a level, and the list is flat.
    <li aria-level={level + 1} style={{ '--level': level }}>
      <div class={`row ${isEnd ? 'leaf' : ''} ${isSelected ? 'selected' : ''}`}>
        {isEnd ? (
          <span class="fold" />
        ) : (
          <button
            type="button"
            class="fold"
            aria-label={`Branches of ${name}`}
            aria-expanded={isOpen}
            onClick={onFold}
          />
        )}
        {isSelected === undefined ? (
          // biome-ignore lint/a11y: the line is a larger target for the button beside it, which takes the keyboard.
          <div class="node" onClick={onFold}>
            {words}
          </div>
        ) : (
          <button type="button" class="node" aria-pressed={isSelected} onClick={onSelect}>
            {words}
          </button>
        )}
        {isEnd || level === 0 ? (
          <span class="zoom" />
        ) : (
          <button
            type="button"
            class="zoom"
            aria-label={`Focus on ${name}`}
            title="Focus on this node"
            onClick={onFocus}
          />
        )}
      </div>
      {details && <div class="more">{details}</div>}
    </li>
  );
}
