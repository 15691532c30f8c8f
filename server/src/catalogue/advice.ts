/** A read-only step for the on-call engineer. */
export interface Check {
  /** What to find out, as one sentence. */
  purpose: string;
  /**
   * A read-only shell command. `{name}` stands for a value from the log and is always a whole argument or the end of
   * one, never inside quotes: it is quoted when filled in. Names are the entry's capture groups, the
   * subject's `{namespace}`, `{pod}`, `{node}`, `{kind}`, `{name}` or `{program}`, a webhook's `{webhook}` and
   * `{service}`, the times `{since}`, `{journalSince}` and `{journalUntil}`, and the `values` that a rule gives.
   */
  command?: string;
  /** Tried in turn where the log lacks one of the command's values. */
  fallbacks?: string[];
  /** PromQL, instead of a command. It has no placeholders. */
  query?: string;
}

/** Values from a log for the `{name}` placeholders of checks. */
export type PlaceholderValues = Readonly<Record<string, string | undefined>>;

/** What the user is told about a kind, a message or a cause. Plain text, no Markdown. */
export interface Advice {
  meaning: string;
  /** When, or why, it can be ignored. Absent where it never can. */
  harmless?: string;
  /** What usually lies behind it, each as a sentence. */
  causes?: string[];
  checks?: Check[];
  /** Official documentation. */
  link?: string;
}
