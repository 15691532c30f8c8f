import type { RecordLink, Severity, TimeRange } from '../common';
import type { Criterion } from './views';

/** A question about logs. `uri` and `uris` are session URIs. A page stores its question, so the keys must not change. */
export type Question =
  | { kind: 'patterns'; uri: string }
  | { kind: 'history'; uri: string; name: string }
  | { kind: 'clients'; uri: string; period?: TimeRange }
  | { kind: 'runs'; uris: string[] };

/** What a click on a text does. `hide` leaves a pattern out of the view, or brings it back. */
export type Action =
  | { type: 'reveal'; link: RecordLink }
  | { type: 'filter'; uri: string; criteria: Criterion[] }
  | { type: 'hide'; uri: string; shape: string }
  | { type: 'ask'; question: Question };

export interface Label {
  text: string;
  tooltip?: string;
  tone?: Severity | 'muted';
  action?: Action;
}

export interface Cell {
  labels: Label[];
  /** What the column is sorted by, if not by the text. */
  value?: number;
  /** Counts over time. */
  plot?: number[];
}

interface TableColumn {
  title: string;
  tooltip?: string;
  /** `text` takes the width that the others leave. */
  type: 'number' | 'short' | 'text' | 'message' | 'controls';
}

/** An answer as the editor shows it. Every string is plain text, and may quote the logs. */
export interface AnswerTable {
  title: string;
  summary: string;
  notes: string[];
  /** Shown after the summary. */
  links: Label[];
  columns: TableColumn[];
  rows: Cell[][];
}
