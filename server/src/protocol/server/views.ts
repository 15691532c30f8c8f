import type { TimeRange } from '../common';

/** A condition that a whole record meets or fails. */
export type Criterion =
  | { by: 'severity'; least: 'warning' | 'error' }
  | ({ by: 'time' } & TimeRange)
  | { by: 'text' | 'regex' | 'file' | 'client' | 'audit'; value: string }
  /** The history of a pod, a node or another object, by its name. */
  | { by: 'object'; value: string }
  /** The values are message shapes. */
  | { by: 'pattern'; value: string }
  | { by: 'not-pattern'; values: string[] }
  /** The incident that has this record. `kind` chooses between two that have it. */
  | { by: 'incident'; source: number; record: number; fingerprint?: string; kind?: string }
  | { by: 'not-routine' };

/** The records that meet every criterion, and `context` records on either side of each. */
export interface Filter {
  criteria: Criterion[];
  context: number;
}

export interface FilterResult {
  /** The URI of the filtered view. */
  uri: string;
  count: number;
  /** Whether more records match than a view can show. */
  isCapped: boolean;
}

/** A ready-made criterion to offer, with the log's own values. */
export interface FilterChoice {
  criterion: Criterion;
  label: string;
  description: string;
}

/** A window: one page of a log, small enough for the editor. Pages count from 0, and overlap a little. */
export interface WindowSpec {
  kind: 'window';
  source: number;
  page: number;
}

/** A page of the records of all logs, in time order. Pages count from 0. */
export interface MergedSpec {
  kind: 'merged';
  page: number;
}

/** Stored in the URIs of view tabs, so the names of its keys must not change. `source` is the index of a log. */
export type ViewSpec =
  { kind: 'restored'; source?: number } | ({ kind: 'filtered' } & Filter) | WindowSpec | MergedSpec;

/**
 * Where to open a window. `worst` is the worst incident, or the start if there is none. `line` is a zero-based line of
 * the original log.
 */
export type WindowTarget = 'next' | 'previous' | 'end' | 'worst' | { line: number };
