// The entries of the setting `routineMessages`. Users store them, so their keys must not change.

/** Matches the records that have `message` as a part. Numbers, paths and quoted names in it match any value. */
export interface MessageRule {
  message: string;
  /** The name of the webhook, pod, workload or other thing that a record must be about. */
  subject?: string;
}

/** Matches whole incidents, whatever the wording of their records. */
export interface IncidentRule {
  kind: string;
  cause?: string;
  subject?: string;
}

/** A text is short for a `MessageRule` without a subject. */
export type RoutineEntry = string | MessageRule | IncidentRule;

/** The entries that make one event routine. */
export interface RoutineOffer {
  /** What they match, as plain text. */
  description: string;
  entries: RoutineEntry[];
  /** Set if the entries are for one subject. `widened` are the same entries for every subject. */
  subject?: { name: string; widened: RoutineEntry[] };
}
