/** Σ weights[i] · f(points[i]) is the integral of f over [0, 1], for f of degree below 2 · points.length. */
export interface Quadrature {
  readonly points: Float64Array;
  readonly weights: Float64Array;
}

const NEWTON_STEPS = 6;
const rules = new Map<number, Quadrature>();

/** The Legendre polynomial of a degree, and its slope, at x. */
function legendre(degree: number, x: number): { value: number; slope: number } {
  let [lower, value] = [1, x];
  for (let n = 2; n <= degree; n++) [lower, value] = [value, ((2 * n - 1) * x * value - (n - 1) * lower) / n];
  return { value, slope: (degree * (x * value - lower)) / (x * x - 1) };
}

export function gaussLegendre(count: number): Quadrature {
  const known = rules.get(count);
  if (known) return known;
  const rule = { points: new Float64Array(count), weights: new Float64Array(count) };
  for (let i = 0; i < count; i++) {
    let root = Math.cos((Math.PI * (i + 0.75)) / (count + 0.5));
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const { value, slope } = legendre(count, root);
      root -= value / slope;
    }
    const { slope } = legendre(count, root);
    rule.points[i] = (1 + root) / 2;
    rule.weights[i] = 1 / ((1 - root * root) * slope * slope);
  }
  rules.set(count, rule);
  return rule;
}
