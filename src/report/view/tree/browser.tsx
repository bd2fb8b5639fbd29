import type { ComponentChild } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { classColour, hasOwnColours } from '../../../describe/palette.js';
import { groupsOf } from '../../../parallel/plan.js';
import type { ReportNode } from '../../data.js';
import { Legend } from '../parts.js';
import { conditionOf, Line } from './line.js';
import { ancestorsOf, type Depths, hasBranches, levelsThatFit, linesOf } from './shape.js';

/** The shape is at hand; a node's words are asked for when its line comes into view. */
interface TreeSource {
  readonly classes: readonly string[];
  readonly depths: Depths;
  nodesAt(positions: readonly number[]): Promise<readonly ReportNode[]>;
}

interface BrowserProps {
  readonly source: TreeSource;
  /** How many to unfold at first; by default as many as fit on a screen. */
  readonly levels?: number;
  /** Makes nodes selectable. What it returns is shown under the selected one. */
  describe?(node: ReportNode): ComponentChild;
}

/** Nodes above `openDepth` are open and the rest closed, but for those in `flipped`. */
interface View {
  readonly top: number;
  readonly openDepth: number;
  readonly flipped: ReadonlySet<number>;
}

const BLOCK_LINES = 60;
/** In pixels, for lines that have not been drawn yet. */
const LINE_HEIGHT = 30;
const CUT_OFF =
  'A report leaves out the foot of a large tree, and branches that would give away a row or two. To see the rest, open the model in copse studio.';

/** The words for `wanted`, as soon as all have come. Until then it gives those that it had. */
function useNodes(source: TreeSource, wanted: readonly number[]): ReadonlyMap<number, ReportNode> {
  const [nodes, setNodes] = useState<ReadonlyMap<number, ReportNode>>(new Map());
  useLayoutEffect(() => {
    let isWanted = true;
    void source.nodesAt(wanted).then((found) => {
      if (isWanted) setNodes(new Map(found.map((node, at) => [wanted[at], node])));
    });
    return () => {
      isWanted = false;
    };
  }, [source, wanted]);
  return nodes;
}

interface BlockProps {
  readonly source: TreeSource;
  readonly lines: readonly number[];
  draw(position: number, node: ReportNode): ComponentChild;
}

function Lines({ source, lines, draw }: BlockProps) {
  const nodes = useNodes(source, lines);
  return lines.map((position) => {
    const node = nodes.get(position);
    return node ? draw(position, node) : <li key={position} style={{ height: `${LINE_HEIGHT}px` }} />;
  });
}

/** Some lines, drawn only while they are near the window. Otherwise it keeps their room. */
function Block({ isFirst, ...block }: BlockProps & { isFirst: boolean }) {
  const list = useRef<HTMLUListElement>(null);
  const [isNear, setNear] = useState(false);
  const lineHeight = useRef(LINE_HEIGHT);
  useEffect(() => {
    const element = list.current as HTMLElement;
    const onCrossing = (entries: IntersectionObserverEntry[]): void => {
      const { childElementCount: count, offsetHeight } = element;
      if (count > 0) lineHeight.current = offsetHeight / count;
      setNear(entries[entries.length - 1].isIntersecting || element.contains(document.activeElement));
    };
    const observer = new IntersectionObserver(onCrossing, { rootMargin: '100% 0px' });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const isDrawn = isFirst || isNear;
  return (
    <ul ref={list} style={{ height: isDrawn ? 'auto' : `${block.lines.length * lineHeight.current}px` }}>
      {isDrawn && <Lines {...block} />}
    </ul>
  );
}

function Trail({ source, top, onFocus }: { source: TreeSource; top: number; onFocus(node: number): void }) {
  const ancestors = useMemo(() => ancestorsOf(source.depths, top), [source, top]);
  const nodes = useNodes(source, ancestors);
  return (
    <ol class="trail" aria-label="Back to the root">
      {[...nodes].map(([position, node]) => (
        <li key={position}>
          <button type="button" onClick={() => onFocus(position)}>
            {conditionOf(node)}
          </button>
        </li>
      ))}
    </ol>
  );
}

/** A tree of any size, whose branches fold and unfold by mouse, touch or keyboard. */
export function TreeBrowser({ source, levels, describe }: BrowserProps) {
  const { depths, classes } = source;
  const viewFrom = (top: number, unfolded = levelsThatFit(depths, top)): View => ({
    top,
    openDepth: depths[top] + unfolded,
    flipped: new Set(),
  });
  const [view, setView] = useState(() => viewFrom(0, levels));
  const [selected, select] = useState(describe ? 0 : -1);
  const frame = useRef<HTMLDivElement>(null);
  const { top, openDepth, flipped } = view;
  const isOpen = (node: number): boolean => depths[node] < openDepth !== flipped.has(node);
  const blocks = useMemo(() => groupsOf(linesOf(depths, top, isOpen), BLOCK_LINES), [view]);

  function fold(node: number): void {
    const changed = new Set(flipped);
    if (!changed.delete(node)) changed.add(node);
    setView({ ...view, flipped: changed });
  }

  function focus(node: number): void {
    setView(viewFrom(node));
    if (describe) select(node);
    frame.current?.focus({ preventScroll: true });
    if (Number(frame.current?.getBoundingClientRect().top) < 0) frame.current?.scrollIntoView();
  }

  function draw(position: number, node: ReportNode) {
    const isCutOff = node.hiddenLeaves > 0;
    const isChosen = position === selected;
    return (
      <Line
        key={position}
        node={node}
        level={depths[position] - depths[top]}
        isOpen={hasBranches(depths, position) ? isOpen(position) : undefined}
        isSelected={describe || isCutOff ? isChosen : undefined}
        details={isChosen && (describe ? describe(node) : <p>{CUT_OFF}</p>)}
        onFold={() => fold(position)}
        onSelect={() => {
          select(position);
          if (!isOpen(position)) fold(position);
        }}
        onFocus={() => focus(position)}
      />
    );
  }

  const named = hasOwnColours(classes.length) ? classes : [];
  return (
    <div class="copse-tree" ref={frame} tabIndex={-1}>
      <div class="tools">
        <Legend entries={named.map((name, index) => [classColour(index), name])} />
        <button type="button" onClick={() => setView(viewFrom(top, Infinity))}>
          Unfold all
        </button>
        <button type="button" onClick={() => setView(viewFrom(top, 1))}>
          Fold all
        </button>
      </div>
      {top > 0 && <Trail source={source} top={top} onFocus={focus} />}
      {blocks.map((lines, at) => (
        <Block source={source} lines={lines} draw={draw} isFirst={at === 0} />
      ))}
    </div>
  );
}
