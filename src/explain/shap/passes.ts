/** A path needs half as many points as it has features. Most need few, so the long ones get passes of their own. */
import type { Edges } from './edges.js';
import { gaussLegendre, type Quadrature } from './quadrature.js';
import type { Width } from './row-loops.js';

/** Some of a tree's edges, which one rule integrates exactly. Each edge's step is in just one pass. */
export interface Pass {
  readonly width: Width;
  /** Its points are a multiple of `width`. */
  readonly rule: Quadrature;
  /** In depth-first order, with every edge above one of them. */
  readonly edges: Int32Array;
  /** In the same order, and then two of depth 1, where the way back up ends. */
  readonly depths: Int32Array;
  /** In the same order; 0 where another pass has the step. */
  readonly steps: Float64Array;
}

/** What the loops spend on a row besides its points, in points. */
const OVERHEAD = 3;

/** How many times `width` points a path takes, as a power of two. */
const groupsFor = (featureCount: number, width: Width): number =>
  1 << (32 - Math.clz32(Math.ceil(featureCount / (2 * width)) - 1));

/** An edge is in the passes of the paths that end below it. Each pass is a bit: its number of groups. */
function dealEdges({ count, deepest, depths, featureCounts }: Edges, width: Width) {
  const memberships = new Int32Array(count);
  const below = new Int32Array(deepest + 1);
  let cost = 0;
  for (let edge = count - 1; edge >= 0; edge--) {
    const depth = depths[edge];
    memberships[edge] = below[depth] || groupsFor(featureCounts[edge], width);
    below[depth - 1] |= memberships[edge];
    below[depth] = 0;
    cost += memberships[edge] * (width + OVERHEAD);
  }
  return { width, memberships, everyPass: below[0], cost };
}

export function passesOf(all: Edges): Pass[] {
  const [byFour, byFive] = [dealEdges(all, 4), dealEdges(all, 5)];
  const { width, memberships, everyPass } = byFive.cost < byFour.cost ? byFive : byFour;
  const passes: Pass[] = [];
  for (let groups = 1; groups <= everyPass; groups *= 2) {
    if ((everyPass & groups) === 0) continue;
    const edges = new Int32Array(all.count);
    const depths = new Int32Array(all.count + 2).fill(1);
    const steps = new Float64Array(all.count);
    let length = 0;
    for (let edge = 0; edge < all.count; edge++) {
      if ((memberships[edge] & groups) === 0) continue;
      depths[length] = all.depths[edge];
      steps[length] = memberships[edge] < 2 * groups ? all.steps[edge] : 0;
      edges[length++] = edge;
    }
    const rule = gaussLegendre(groups * width);
    passes.push({ width, rule, edges: edges.subarray(0, length), depths, steps });
  }
  return passes;
}
