// Basic types that the other protocol files share.

export type Severity = 'error' | 'warning' | 'info';

/** Zero-based; `character` counts UTF-16 units, as in LSP. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Place {
  uri: string;
  range: Range;
}

/** Identifies a record. `uri` is a log or a view, and selects the investigation that the record is in. */
export interface RecordLink {
  uri: string;
  /** The index of the record's log in the investigation. */
  source: number;
  record: number;
}

/** A record, given by a link or by a position in a document. */
export type RecordTarget = RecordLink | { uri: string; at: Position };

/** A record in a list. */
export interface RecordItem {
  link: RecordLink;
  /** A label such as `line 187`. It includes the file's name if there are several logs. */
  place: string;
  summary: string;
}

export interface TimeRange {
  start: number;
  end: number;
}

/** What a request spent a part of its time on. Each class has the same colour on every page. */
export type TimeClass = 'etcd' | 'read' | 'webhook' | 'response' | 'stall' | 'other' | 'unknown';
