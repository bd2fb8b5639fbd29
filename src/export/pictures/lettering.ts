/** Measures and wraps text without a font at hand. Widths are in ems, and err on the wide side. */

/** Chinese, Japanese and Korean characters, full-width forms and emoji. */
const SQUARE = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\u3000\uff01-\uff60…—]/u;

function characterWidth(character: string): number {
  if (/[ijlftrI .,:;'!|()[\]{}/\\-]/.test(character)) return 0.36;
  if (/[mwMW@%]/.test(character) || SQUARE.test(character)) return 1;
  if (/[a-z\d]/.test(character)) return 0.6;
  if (/\p{Extended_Pictographic}/u.test(character)) return 1.3;
  return /\p{M}/u.test(character) ? 0 : /\p{Lu}/u.test(character) ? 0.76 : 0.68;
}

export function textWidth(text: string): number {
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return width;
}

/** Breaks at spaces, and inside a word only if it is wider than a line. Text past the last line becomes "…". */
export function wrap(text: string, width: number, mostLines: number): string[] {
  const pieces = text.split(/(?<= )/).flatMap((word) => (textWidth(word) > width ? [...word] : word));
  const lines = [''];
  for (const piece of pieces) {
    const last = lines.length - 1;
    if (textWidth((lines[last] + piece).trimEnd()) <= width) lines[last] += piece;
    else if (lines.length < mostLines) lines.push(piece);
    else {
      lines[last] += '…';
      break;
    }
  }
  return lines.map((line) => line.trimEnd());
}
