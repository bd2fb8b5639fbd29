/**
 * The sections, in running order. Each is a module in this folder that exports `title` and `run(context)`;
 * context.js says what a context offers. An `optIn` section runs only when `--only` names it.
 */
export const SECTIONS = [
  { name: 'defaults', about: "the headline: default settings in a new process, against oneDAL's" },
  { name: 'training', about: 'matched settings against oneDAL, ranger and scikit-learn; predictAsync' },
  { name: 'trees', about: "C4.5 against J48, and CART against scikit-learn's tree" },
  { name: 'accuracy', about: 'default forests against scikit-learn and ranger' },
  { name: 'variants', about: 'extra trees, entropy, weights, hard voting, constraints, copse/predict' },
  { name: 'intervals', about: 'coverage of 90% prediction intervals' },
  { name: 'validation', about: 'cross-validation and a grid against scikit-learn; tuning with no grid' },
  { name: 'shap', about: 'SHAP values against the shap package' },
  { name: 'reasons', about: 'reasons for a file, similar rows, and what compacting loses' },
  { name: 'outliers', about: "the isolation forest's AUC and speed against scikit-learn" },
  { name: 'one-row', about: 'predictOne against ONNX Runtime' },
  { name: 'reading', about: 'CSV files against pandas' },
  { name: 'command', about: 'copse train against a Python script, and against an empty Node process' },
  { name: 'threads', about: 'all threads against one' },
  { name: 'browser', about: 'training in Chromium against Node; how long the studio stalls' },
  { name: 'shapes', about: 'tall, wide, many classes or categories, mostly missing or zero, weighted' },
  { name: 'scaling', about: 'time and memory from 500,000 to 5,000,000 rows' },
  { name: 'distributed', about: 'workers on Redis against local training; shards', optIn: true },
  { name: 'javascript', about: 'ml-random-forest and ydf-training', optIn: true },
  { name: 'memory', about: 'peak memory on a million rows against scikit-learn', optIn: true },
  { name: 'big-file', about: 'time and memory for a 1 GB CSV file', optIn: true },
];
