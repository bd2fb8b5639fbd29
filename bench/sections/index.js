/**
 * The sections, in running order. Each is a module in this folder that exports `title` and `run(context)`;
 * context.js says what a context offers. An `optIn` section runs only when `--only` names it.
 */
export const SECTIONS = [
  { name: 'training', about: 'forests against oneDAL, ranger and scikit-learn; predictAsync' },
];
