// The small types that the messages of every topic are built from.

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

/** A record of the investigation that the log or view at `uri` shows. */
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
  /** `line 187`, with the file's name where there are several. */
  place: string;
  summary: string;
}

export interface TimeRange {
  start: number;
  end: number;
}

/** What a request spent a part of its time on. Each class has the same colour on every page. */
export type TimeClass = 'etcd' | 'read' | 'webhook' | 'response' | 'other' | 'unknown';
