import { useLayoutEffect } from 'preact/hooks';
import type { Statement } from '../../../core/message.js';
import { FILE_OPTIONS } from '../../../read/options.js';
import type { Form } from '../state/form.js';
import { optionsIn } from '../wording.js';
import { Button, Folding } from './controls.js';
import { OptionField } from './option-field.js';

/** Opens the picker of the step that is shown. */
export const chooseFile = (): void => document.querySelector<HTMLElement>('input[type=file]')?.click();

/** A place to drop or choose a file. The dropping itself is caught for the whole page. */
export function DropZone({
  invitation,
  file,
  onFile,
}: {
  invitation: string;
  file?: File;
  onFile(file: File): void;
}) {
  function take({ currentTarget: picker }: { currentTarget: HTMLInputElement }): void {
    const [chosen] = picker.files ?? [];
    // Emptied, so that a file that has been mended can be chosen again.
    picker.value = '';
    if (chosen) onFile(chosen);
  }
  return (
    <div class={file ? 'drop filled' : 'drop'}>
      <strong>{file?.name ?? invitation}</strong>
      <Button isPrimary={!file} onClick={chooseFile}>
        {file ? 'Change' : 'Choose a file'}
      </Button>
      <small>CSV, Excel, JSON, Parquet, Arrow or ARFF</small>
      <input type="file" hidden onChange={take} />
    </div>
  );
}

interface ReadingProps {
  readonly form: Form<typeof FILE_OPTIONS>;
  /** The fields unfold if it names one of them. */
  readonly failure: Statement | undefined;
  onChange(): void;
}

export function ReadingFields({ form, failure, onChange }: ReadingProps) {
  useLayoutEffect(() => {
    if (failure && optionsIn(failure).some((option) => option in FILE_OPTIONS)) form.isUnfolded.value = true;
  }, [failure]);
  return (
    <Folding title="How the file is read" isOpen={form.isUnfolded}>
      {Object.entries(FILE_OPTIONS).map(([name, entry]) => (
        <OptionField
          entry={entry}
          unset="Detect"
          value={form.texts.value[name] ?? ''}
          isPatient
          onValue={(text) => {
            form.set({ [name]: text });
            onChange();
          }}
        />
      ))}
    </Folding>
  );
}
