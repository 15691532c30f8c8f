import type { Place, Position } from '../common';

/** The kinds of value that tie records together. */
export type ValueKind = 'audit' | 'object' | 'client' | 'address' | 'webhook';

/**
 * Identifies a group of related records. An incident is identified by its best record. A shape (a message with its
 * variable parts masked) is identified by any record that has that shape.
 */
export type RelationKey =
  | { kind: ValueKind; value: string }
  | { kind: 'incident'; source: number; record: number; incidentKind: string }
  | { kind: 'shape'; source: number; record: number };

export interface RelationSummary {
  key: RelationKey;
  /** Plain text that follows a count: `in this stall`, `from kubelet`. */
  phrase: string;
  /** Plain text that says more, such as the incident's title. */
  detail: string;
  count: number;
  /** Whether the search covered only the records near the cursor, so that there may be more. */
  capped: boolean;
}

/** The destination of a step to the next or previous related record or incident. */
export interface Stop {
  place: Place;
  /** Plain text for the status bar: `3 of 9 in this stall`. */
  status: string;
  detail: string;
  /** Pass this to the next step to keep following the same relation. */
  relation?: RelationKey;
}

export interface StepParams {
  uri: string;
  at: Position;
  direction: 1 | -1;
}
