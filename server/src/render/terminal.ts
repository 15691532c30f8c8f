// C0 and C1 controls can drive a terminal; direction overrides can disguise what a line says.
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** One line of text in which every control character is spelt out, as JSON would spell it. */
export function escapeControls(text: string): string {
  return text.replace(UNPRINTABLE, (char) =>
    char === '\t' ? ' ' : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** JSON that is safe to print: `JSON.stringify` leaves the controls above U+001F raw. */
export function escapedJson(value: object): string {
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escapeControls)}\n`;
}
