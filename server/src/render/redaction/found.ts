export type Category = 'ip' | 'user' | 'token' | 'account';

/** A value to replace, and its place in a text. */
export interface Found {
  category: Category;
  start: number;
  end: number;
  /** What decides the placeholder, if not the text itself: `10.0.0.1` for `10-0-0-1`, or a cut value in full. */
  value?: string;
}

export type Finder = (text: string) => Found[];

/** Unlike `matchAll`, this does not copy the global pattern, which would take longer than searching a short text. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}
