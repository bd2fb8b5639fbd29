/** Places a tree's boxes side by side, as close as they fit, with each parent centred above its children. */

export interface Box {
  readonly width: number;
  readonly children: readonly Box[];
  /** The centre, which `placeBoxes` sets. */
  x: number;
}

const GAP = 16;

/** How far a subtree reaches to each side of its root's centre, level by level. */
type Contour = (readonly [left: number, right: number])[];

/** Sets each child's `x` relative to the parent, and returns the children's joint contour. */
function placeChildren({ children }: Box, contours: Map<Box, Contour>): Contour {
  const joint: Contour = [];
  for (const child of children) {
    const own = contours.get(child) as Contour;
    contours.delete(child);
    const shared = own.slice(0, joint.length);
    child.x = shared.reduce((x, [left], level) => Math.max(x, joint[level][1] + GAP - left), 0);
    for (const [level, [left, right]] of own.entries())
      joint[level] = [joint[level]?.[0] ?? child.x + left, child.x + right];
  }
  const centre = (children.at(-1)?.x ?? 0) / 2;
  for (const child of children) child.x -= centre;
  return joint.map(([left, right]) => [left - centre, right - centre]);
}

/** `boxes` lists each box before its children. The leftmost edge is at 0; returns the rightmost. */
export function placeBoxes(boxes: readonly Box[]): number {
  const contours = new Map<Box, Contour>();
  for (const box of boxes.toReversed()) {
    contours.set(box, [[-box.width / 2, box.width / 2], ...placeChildren(box, contours)]);
  }
  const whole = contours.get(boxes[0]) as Contour;
  boxes[0].x = -whole.reduce((least, [left]) => Math.min(least, left), 0);
  for (const box of boxes) for (const child of box.children) child.x += box.x;
  return boxes[0].x + whole.reduce((most, [, right]) => Math.max(most, right), 0);
}
