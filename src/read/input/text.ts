/** From bytes in any encoding to UTF-8, and from that to lines. */
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { checkLimit, LIMITS } from '../../table/limits.js';
import { type Chunks, startsWith } from './bytes.js';

export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;

export function encodingError(line?: number, encoding = 'UTF-8'): CopseError {
  const [western, chinese, japanese] = ['windows-1252', 'gbk', 'shift_jis'].map((name) =>
    setting('encoding', name),
  );
  const examples = phrase`${western} (Western European), ${chinese} (Chinese) or ${japanese} (Japanese)`;
  return new CopseError('BAD_FILE', `${line ? `Line ${line}` : 'The file'} is not valid ${encoding} text.`, {
    ...(line && { line }),
    cures: [phrase`pass the file's encoding, such as ${examples}`, 'save it as UTF-8'],
  });
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Undefined if the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

async function* transcode(chunks: Chunks, encoding: string): Chunks {
  // Node 20's own decoder gets Windows-1252 wrong.
  const { TextDecoder, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  if ((normalizeEncoding(encoding) ?? 'replacement') === 'replacement') {
    throw new CopseError(
      'BAD_OPTION',
      `${quote(encoding)} is not an encoding. Try windows-1252, utf-16le, gbk or shift_jis.`,
      { option: 'encoding' },
    );
  }
  const decoder = new TextDecoder(encoding, { fatal: true });
  const convert = (chunk?: Uint8Array): Uint8Array => {
    try {
      return new TextEncoder().encode(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      throw encodingError(undefined, encoding);
    }
  };
  for await (const chunk of chunks) yield convert(chunk);
  yield convert();
}

async function* skip(chunks: Chunks, count: number): Chunks {
  let start = count;
  for await (const chunk of chunks) {
    yield chunk.subarray(start);
    start = 0;
  }
}

/** Text as UTF-8 with no byte-order mark. `head` is the first of the chunks. */
export function asUtf8(head: Uint8Array, chunks: Chunks, encoding: string | undefined): Chunks {
  if (startsWith(head, '\xef\xbb\xbf')) return skip(chunks, 3);
  const named = startsWith(head, '\xff\xfe')
    ? 'utf-16le'
    : startsWith(head, '\xfe\xff')
      ? 'utf-16be'
      : encoding;
  return named ? transcode(chunks, named) : chunks;
}

/** UTF-8 text from the line after the first `count` on. */
export async function* skipLines(chunks: Chunks, count: number): Chunks {
  let [left, afterReturn] = [count, false];
  for await (const chunk of chunks) {
    let at = 0;
    for (; at < chunk.length && (left > 0 || afterReturn); at++) {
      const endsPair = afterReturn && chunk[at] === LINE_FEED;
      afterReturn = left > 0 && chunk[at] === RETURN;
      if (endsPair) continue;
      if (left === 0) break;
      if (afterReturn || chunk[at] === LINE_FEED) left--;
    }
    yield chunk.subarray(at);
  }
}

export interface Lines {
  readonly texts: string[];
  readonly firstLine: number;
}

/** UTF-8 text as runs of whole lines. */
export async function* readLines(chunks: Chunks): AsyncGenerator<Lines> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [rest, firstLine, afterReturn] = ['', 1, false];
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw encodingError();
    }
  };
  for await (const chunk of chunks) {
    const text = decode(chunk);
    const texts = (afterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
    afterReturn = text.endsWith('\r');
    texts[0] = rest + texts[0];
    checkLimit(texts[0].length, LIMITS.rowBytes, `bytes in a row, which line ${firstLine} passes`, {
      line: firstLine,
    });
    rest = texts.pop() as string;
    if (texts.length > 0) yield { texts, firstLine };
    firstLine += texts.length;
  }
  yield { texts: [rest + decode()], firstLine };
}
