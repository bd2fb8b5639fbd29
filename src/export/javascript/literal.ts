const escapeMark = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** The same code under any encoding. Outside ASCII it may have only strings and regular expressions. */
export const inAscii = (code: string): string => code.replace(/[\u007f-\uffff]/g, escapeMark);

/** Without `<`, it is safe in a script element. */
export const literal = (value: unknown): string => inAscii(JSON.stringify(value)).replaceAll('<', escapeMark);
