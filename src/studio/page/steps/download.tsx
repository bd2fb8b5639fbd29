import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ExportFormat } from '../../../export/formats.js';
import type { RunOptions } from '../../../index.js';
import { save } from '../files.js';
import { Button, CardButton, Check, type Choice, Field, Step } from '../parts/controls.js';
import { Downloads } from '../parts/downloads.js';
import { useWork } from '../parts/use-work.js';
import { commandOf, programOf } from '../snippets.js';
import type { Session } from '../state/session.js';
import type { Setup } from '../state/source.js';

interface Offer {
  readonly ending: string;
  readonly title: string;
  readonly about: string;
  readonly keepsModel?: boolean;
  write(run: RunOptions): Promise<Blob>;
}

function offersOf(
  { name, purpose, downloads, optionNames }: Omit<ExportFormat, 'write'>,
  { held, sql }: Session,
): Offer[] {
  const asked = () =>
    optionNames.includes('keep') && {
      keep: sql.key.value ? [sql.key.value] : [],
      probabilities: sql.probabilities.value,
    };
  return downloads.map((download) => ({
    ...download,
    keepsModel: purpose === 'keep',
    write: () => held.write(name, { ...download.options, ...asked() }),
  }));
}

function Group({
  session,
  heading,
  offers,
  children,
}: {
  session: Session;
  heading: string;
  offers: Offer[];
  children?: ComponentChildren;
}) {
  const nameOf = ({ ending }: Offer): string => `${session.stem()}.${ending}`;
  return (
    <>
      <h3>{heading}</h3>
      <div class="choices downloads">
        {offers.map((offer) => (
          <CardButton
            title={offer.title}
            about={offer.about}
            onClick={() => session.download(nameOf(offer), offer.write, offer)}
          />
        ))}
      </div>
      <Downloads session={session} names={offers.map(nameOf)} />
      {children}
    </>
  );
}

function SqlFields({ session: { model, sql } }: { session: Session }) {
  const columns = [
    ...model.leftOut.map(({ name }) => name),
    ...(model.options.ignore ?? []),
    ...model.features.map(({ name }) => name),
  ];
  return (
    <div class="fields sql">
      <Field
        label="Key column for SQL"
        value={sql.key.value}
        choices={[['', 'None'], ...columns.map((name): Choice => [name, name])]}
        onValue={(name) => {
          sql.key.value = name;
        }}
      />
      {model.target.categories && (
        <Check
          label="Probabilities in SQL"
          isOn={sql.probabilities.value}
          onChange={(isOn) => {
            sql.probabilities.value = isOn;
          }}
        />
      )}
    </div>
  );
}

function Snippet({ name, text }: { name: string; text: string }) {
  const code = useRef<HTMLPreElement>(null);
  const [isCopied, setCopied] = useState(false);
  function copy(): void {
    // A page that is not served securely has no clipboard, and the selection is then there to copy by hand.
    getSelection()?.selectAllChildren(code.current as Node);
    navigator.clipboard?.writeText(text).then(
      () => setCopied(true),
      () => {},
    );
  }
  return (
    <div class="panel snippet">
      <pre ref={code}>{text}</pre>
      <button type="button" class="button" aria-label={`Copy the ${name}`} onClick={copy}>
        {isCopied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}

function TrainAgain({ setup: { source, reading, learner }, modelName }: { setup: Setup; modelName: string }) {
  const { file, example } = source;
  const choices = { dataName: file.name, modelName, reading, learner };
  return (
    <>
      <h3>Train it again</h3>
      <p class="soft">This command and this program each give the same model, byte for byte.</p>
      <Snippet name="command" text={commandOf(choices)} />
      <Snippet name="program" text={programOf(choices)} />
      {example && <Button onClick={() => save(file, file.name)}>{`Download ${file.name}`}</Button>}
    </>
  );
}

export function DownloadStep({ session }: { session: Session }) {
  const { held, model, setup, report } = session;
  // Asked of the worker, so that the page does not load the writers.
  const formats = useWork(() => held.formats(), []).result.value ?? [];
  const offers = (purpose: ExportFormat['purpose']): Offer[] =>
    formats.filter((format) => format.purpose === purpose).flatMap((format) => offersOf(format, session));
  const keeping: Offer[] = [
    {
      ending: 'copse',
      title: 'Model file',
      about: 'For the studio, the command and the library',
      keepsModel: true,
      write: () => held.write(),
    },
    ...offers('keep'),
  ];
  if (setup && session.hasTarget)
    keeping.push({
      ending: 'html',
      title: 'Report',
      about: 'One page that holds no rows',
      write: (run) => report.page(run),
    });
  return (
    <Step title="Take it with you" lead="Nothing is kept when this tab closes, so download what you need.">
      {formats.length > 0 && (
        <>
          <Group session={session} heading="Keep the model" offers={keeping} />
          <Group session={session} heading="Run it without copse" offers={offers('run')}>
            <SqlFields session={session} />
          </Group>
          <Group
            session={session}
            heading={model.treeCount > 1 ? 'Show the first tree' : 'Show the tree'}
            offers={offers('show')}
          />
          {setup && <TrainAgain setup={setup} modelName={`${session.stem()}.copse`} />}
        </>
      )}
    </Step>
  );
}
