/** What the commands that make a model share: where it is saved, and how that is reported. */
import type { Command } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { printable } from '../../core/words.js';
import { writeModel } from '../../files/model-files.js';
import type { Model } from '../../model/model.js';
import { checkOutput } from './output-file.js';
import { print, printJson, say } from './terminal.js';

export interface ModelOutputFlags {
  output?: string;
  json?: boolean;
}

export function addModelOutput(command: Command): Command {
  return command
    .option('-o, --output <model>', 'save the model; as JSON if the name ends in .json')
    .option('--json', 'print the summary as JSON');
}

export async function checkModelOutput(
  { output }: ModelOutputFlags,
  inputs: readonly string[],
): Promise<void> {
  if (output === '-')
    throw new CopseError('BAD_OPTION', phrase`${setting('output')} must name a file for the model.`);
  await checkOutput(output, inputs);
}

/** Prints `summary` with `--json`, and otherwise `blocks`. */
export async function saveAndPrint(
  model: Model,
  { output, json }: ModelOutputFlags,
  summary: object,
  blocks: readonly (readonly string[])[],
): Promise<void> {
  // Saved before anything is printed, so that a closed pipe cannot lose the model.
  if (output !== undefined) await writeModel(output, model);
  if (json) await printJson({ ...summary, output: output ?? null });
  else await print(...blocks, output === undefined ? [] : [`Saved the model to ${printable(output)}.`]);
  if (output === undefined)
    say('note', {
      says: phrase`The model was not saved. Pass ${setting('output', 'model.copse')} to keep it.`,
    });
}
