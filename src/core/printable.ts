/**
 * Shows control characters as escapes, so that a table's text cannot command a terminal, break a line or
 * reverse the text after it. What is left is also valid in XML.
 */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (mark) =>
    mark < ' ' ? JSON.stringify(mark).slice(1, -1) : `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
