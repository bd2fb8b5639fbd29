/** What to say to the names that scikit-learn, ml-random-forest, ranger and their like give to options. */
const ADVICE: readonly (readonly [advice: string, ...names: string[]])[] = [
  ['Use `trees`.', 'nestimators', 'numtrees', 'ntree', 'ntrees', 'numestimators'],
  ['Use `featuresPerSplit` (drawn at each node) or `featuresPerTree`.', 'maxfeatures', 'mtry'],
  ['Use `sampleRows`.', 'maxsamples', 'samplefraction', 'subsample'],
  ['Use `withReplacement`.', 'bootstrap', 'replacement', 'replace', 'usesamplebagging'],
  ['Use `minRowsPerLeaf`.', 'minsamplesleaf', 'minbucket', 'minnumobj', 'minweightfractionleaf'],
  ['Use `minRowsPerSplit`.', 'minsamplessplit', 'minnumsamples', 'minnodesize'],
  ['Use `minGain`.', 'minimpuritydecrease', 'gainthreshold'],
  ['Use `maxDepth` or `minRowsPerLeaf` to limit a tree.', 'maxleafnodes'],
  ['Use `costComplexity`.', 'ccpalpha'],
  ['Use `pruneConfidence`.', 'confidencefactor'],
  ['Use `classWeights`.', 'classweight'],
  ['Use `weightColumn`.', 'sampleweight', 'caseweights', 'weights'],
  ['Use `criterion`.', 'gainfunction', 'splitrule'],
  ['Use `outOfBag`.', 'oobscore', 'nooob', 'oob'],
  ['Use `seed`.', 'randomstate'],
  ['Use `threads`.', 'njobs', 'numthreads'],
  ["Import the function from 'copse/distributed'.", 'redis'],
  ['Use `task`.', 'isclassifier'],
  ['Use `voting`.', 'selectionmethod'],
  ['Use `target`.', 'y', 'label', 'classname'],
  ['Give `maxDepth`, `minRowsPerSplit` and `criterion` beside the other options.', 'treeoptions'],
];

/** Keyed by the name in lower case, without separators. */
export const FOREIGN_OPTIONS: ReadonlyMap<string, string> = new Map(
  ADVICE.flatMap(([advice, ...names]) => names.map((name) => [name, advice] as const)),
);
