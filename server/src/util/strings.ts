/** Copies a string. A V8 substring would keep the whole chunk that it was cut from alive. */
export function detach(text: string): string {
  // `join` makes one flat string, which is smaller and quicker to read than a slice of a copy.
  return text && [text[0], text.slice(1)].join('');
}

/** Numbers strings, keeping one detached copy of each. The empty string is 0. */
export class StringTable {
  readonly #ids = new Map<string, number>([['', 0]]);
  readonly values: string[] = [''];

  idOf(text: string): number {
    let id = this.#ids.get(text);
    if (id === undefined) {
      const copy = detach(text);
      id = this.values.push(copy) - 1;
      this.#ids.set(copy, id);
    }
    return id;
  }
}

/** The text up to the first `separator`, or all of it. Several times quicker than `split`. */
export function before(text: string, separator: string): string {
  const end = text.indexOf(separator);
  return end < 0 ? text : text.slice(0, end);
}

export function firstLine(text: string): string {
  return before(text, '\n');
}

/** `replace` for a global pattern that seldom matches. In V8, `test` is much quicker to find that it does not. */
export function replaceAny(text: string, pattern: RegExp, replacement: string): string {
  pattern.lastIndex = 0;
  return pattern.test(text) ? text.replace(pattern, replacement) : text;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A global pattern that finds any of the texts. */
export function anyOf(texts: readonly string[]): RegExp {
  return new RegExp(texts.map(escapeRegExp).join('|'), 'g');
}
