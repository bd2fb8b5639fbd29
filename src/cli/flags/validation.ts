/** Where one table is trained on, --validation may name a file as well as a share. */
import type { Command } from 'commander';
import { featureOf } from '../../learn/fit.js';
import { frameProblem } from '../../learn/problem/problem.js';
import { LEARNER_OPTIONS } from '../../options/learner-options.js';
import { valueFromText } from '../../options/option.js';
import type { LearnerOptions } from '../../options/types.js';
import type { Table } from '../../table/table.js';
import { type ReadFlags, readData } from './read.js';

/** Stands for the data until it has been read, so that the options can be checked first. */
class ValidationFile {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }
}

export function acceptValidationFile(command: Command): Command {
  const flag = command.options.find((option) => option.attributeName() === 'validation');
  if (!flag) return command;
  flag.flags = '--validation <file|share>';
  flag.description = `${LEARNER_OPTIONS.validation.help}: a file, or a share such as 30%`;
  flag.argParser((text) =>
    /^[\d.]+%?$/.test(text)
      ? valueFromText('validation', LEARNER_OPTIONS.validation, text)
      : new ValidationFile(text),
  );
  return command;
}

export const validationPaths = ({ validation }: LearnerOptions): string[] =>
  validation instanceof ValidationFile ? [validation.path] : [];

/** Reads the validation file, if there is one, as the training table's columns were read. */
export async function withValidationRead(
  options: LearnerOptions,
  table: Table,
  flags: ReadFlags,
): Promise<LearnerOptions> {
  const [path] = validationPaths(options);
  if (path === undefined) return options;
  const { features, target } = frameProblem(table, options);
  const schema = {
    features: features.map((column) => featureOf(column, true)),
    targetFeature: featureOf(target, true),
  };
  const validation = await readData(path, flags, {
    schema,
    features: [],
    weightColumn: options.weightColumn,
  });
  return { ...options, validation };
}
