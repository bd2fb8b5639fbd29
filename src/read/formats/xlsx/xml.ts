import { decode, Parser } from 'saxen';
import { CHUNK_BYTES } from '../../input/bytes.js';
import { pauser } from '../../input/pause.js';

/** Their values still have their entities. */
export type Attributes = Readonly<Record<string, string | undefined>>;

/** Names come without their prefix. */
interface XmlListener {
  open(name: string, attributes: () => Attributes): void;
  /** `text` is what the element holds after its last child. */
  close?(name: string, text: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** saxen would cut a character such as an emoji, written by its number, to 16 bits. */
export function decodeEntities(text: string): string {
  if (!text.includes('&')) return text;
  const whole = text.replace(/&#(x[\da-f]{5}|\d{5,6});/gi, (_, code) =>
    String.fromCodePoint(Number(`0${code}`)),
  );
  return decode(whole);
}

/** With `isStart`, the bytes may break off anywhere. */
export async function parseXml(
  bytes: Uint8Array,
  { open, close }: XmlListener,
  isStart = false,
): Promise<void> {
  let text = '';
  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      text = '';
      open(localName(name), attributes);
    })
    .on('text', (more) => {
      text += more;
    })
    .on('cdata', (more) => {
      text += more.replaceAll('&', '&amp;');
    })
    .on('closeTag', (name) => {
      close?.(localName(name), decodeEntities(text));
      text = '';
    });
  const decoder = new TextDecoder();
  const pause = pauser();
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true }));
    await pause();
  }
  if (!isStart) parser.end();
}

export const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';
