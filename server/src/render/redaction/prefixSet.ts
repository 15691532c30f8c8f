import { firstIndex } from '../../util/search';

/** The length of the shortest member, and of the shortest prefix that is looked up. */
export const SHORTEST = 3;

/** A set of strings that is searched by their starts. */
export class PrefixSet {
  readonly #members: string[] = [];
  readonly #starts = new Set<string>();
  #isSorted = true;

  add(member: string): void {
    this.#members.push(member);
    this.#starts.add(member.slice(0, SHORTEST));
    this.#isSorted = false;
  }

  /** A member that starts with `prefix`. */
  completionOf(prefix: string): string | undefined {
    if (!this.#starts.has(prefix.slice(0, SHORTEST))) return undefined;
    const members = this.#sorted();
    const next = members.at(firstIndex(members.length, (n) => members[n] >= prefix));
    return next?.startsWith(prefix) ? next : undefined;
  }

  /** The longest member that occurs in `text` at `start`. */
  longestAt(text: string, start: number): string | undefined {
    if (!this.#starts.has(text.slice(start, start + SHORTEST))) return undefined;
    const members = this.#sorted();
    for (let rest = text.slice(start); rest.length >= SHORTEST;) {
      const previous = members[firstIndex(members.length, (n) => members[n] > rest) - 1] as string | undefined;
      if (previous === undefined || rest.startsWith(previous)) return previous;
      // Any member that fits is a prefix of what these two have in common.
      let common = 0;
      while (previous[common] === rest[common]) common++;
      rest = rest.slice(0, common);
    }
    return undefined;
  }

  #sorted(): string[] {
    if (!this.#isSorted) this.#members.sort();
    this.#isSorted = true;
    return this.#members;
  }
}
