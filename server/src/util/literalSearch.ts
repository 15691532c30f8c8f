const ASCII = 128;

/**
 * Finds which of many ASCII literals a text contains, ignoring case, in one pass whose cost does not depend on their
 * number. This is the Aho-Corasick automaton as a flat table: one look-up for each character.
 */
export class LiteralSearch<T> {
  /** By character code, its column in the table. Column 0 stands for every character that no literal has. */
  readonly #columns = new Uint8Array(ASCII);
  readonly #width: number;
  /** A row for each state, which is a prefix of a literal. A cell has the next row's offset, negated if one ends there. */
  readonly #table: Int32Array;
  /** By the offset of a row, the values of the literals that end there. */
  readonly #values = new Map<number, T[]>();

  constructor(literals: readonly (readonly [literal: string, value: T])[]) {
    const text = literals.map(([literal]) => literal).join('');
    const alphabet = [...new Set(text.toLowerCase())];
    alphabet.forEach((char, n) => {
      this.#columns[char.charCodeAt(0)] = this.#columns[char.toUpperCase().charCodeAt(0)] = n + 1;
    });
    this.#width = alphabet.length + 1;
    this.#table = new Int32Array((text.length + 1) * this.#width);
    this.#addPrefixes(literals);
    this.#addFallbacks();
  }

  /** The values of the literals that occur in `text`, each once. */
  find(text: string): T[] {
    const table = this.#table;
    const columns = this.#columns;
    const found: T[] = [];
    for (let at = 0, row = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      row = code < ASCII ? table[row + columns[code]] : 0;
      if (row >= 0) continue;
      row = -row;
      for (const value of this.#values.get(row) ?? []) if (!found.includes(value)) found.push(value);
    }
    return found;
  }

  #addPrefixes(literals: readonly (readonly [string, T])[]): void {
    let lastRow = 0;
    for (const [literal, value] of literals) {
      let row = 0;
      for (let at = 0; at < literal.length; at++)
        row = this.#table[row + this.#columns[literal.charCodeAt(at)]] ||= lastRow += this.#width;
      this.#values.set(row, [...(this.#values.get(row) ?? []), value]);
    }
  }

  /** Where no literal goes on, a state behaves as its fallback: the longest of its suffixes that is a state too. */
  #addFallbacks(): void {
    const table = this.#table;
    const queue = [{ row: 0, fallback: 0 }];
    for (const { row, fallback } of queue) {
      for (let column = 1; column < this.#width; column++) {
        const next = table[row + column];
        const inherited = row === 0 ? 0 : table[fallback + column];
        if (next === 0) {
          table[row + column] = inherited;
          continue;
        }
        const suffixValues = this.#values.get(Math.abs(inherited));
        if (suffixValues) this.#values.set(next, [...(this.#values.get(next) ?? []), ...suffixValues]);
        if (this.#values.has(next)) table[row + column] = -next;
        queue.push({ row: next, fallback: Math.abs(inherited) });
      }
    }
  }
}
