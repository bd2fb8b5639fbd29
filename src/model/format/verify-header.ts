/** All that the library takes for granted in a header. `copse/predict` only tries a prediction instead. */
import { partOf } from '../../features/parts.js';
import type { Feature } from '../../table/column.js';
import type { ModelHeader } from '../header.js';
import { verify } from './validate.js';

function isFeature({ name, type, categories }: Feature): boolean {
  if (typeof name !== 'string') return false;
  if (type !== 'categorical') return (type === 'numeric' || type === 'date') && categories === undefined;
  return Array.isArray(categories) && categories.every((label) => typeof label !== 'object');
}

export function verifyHeader(header: ModelHeader): void {
  const { options, target, features, notices, shrinkageWeight } = header;
  const treeFeatures = header.sources ?? features;
  verify(
    isFeature(target) &&
      features.every(isFeature) &&
      !header.sources?.some(({ column, part }, at) => column > at || (part && !(partOf(0, part) >= 0))) &&
      (target.categories ? ['classification'] : ['regression', 'anomaly']).includes(options.task) &&
      target.categories?.length !== 0 &&
      (target.categories?.length !== 2 || target.categories.some((label) => label === options.positive)) &&
      Array.isArray(notices) &&
      Object.values(header.decision ?? {})
        .flat()
        .every(Number.isFinite) &&
      (header.pruning?.trials.every(([, feature]) => Object.hasOwn(treeFeatures, feature)) ?? true) &&
      Number.isFinite(shrinkageWeight) &&
      shrinkageWeight >= 0,
    'the header is not valid',
  );
}
