import type { RecordLink, Severity } from '../common';

/** A node of the incident list. */
export interface ListNode {
  /** Stays the same when the log is analysed again. Pass it as `parent` to get the node's children. */
  key: string;
  type:
    | 'incident'
    | 'recurring'
    | 'routine'
    | 'message'
    | 'record'
    | 'note'
    | 'more'
    | 'logs'
    | 'log'
    | 'skipped'
    | 'runs'
    | 'clock';
  label: string;
  description: string;
  tooltip: string;
  severity?: Severity;
  hasChildren: boolean;
  link?: RecordLink;
  /** Set on a log's node and on a warning about its clock. `shift` is the value to suggest, such as `-2h`. */
  clock?: { source: number; name: string; shift: string };
}

export type ListOrder = 'worst' | 'time';
