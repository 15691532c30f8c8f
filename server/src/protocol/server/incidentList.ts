import type { RecordLink, Severity } from '../common';

/** A node of the incident list. */
export interface ListNode {
  /** Steady across analyses, and what to ask for its children with. */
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
    | 'clock';
  label: string;
  description: string;
  tooltip: string;
  severity?: Severity;
  hasChildren: boolean;
  link?: RecordLink;
  /** On a log and on a warning about its clock: the shift to offer, such as `-2h`. */
  clock?: { source: number; name: string; shift: string };
}

export type ListOrder = 'worst' | 'time';
