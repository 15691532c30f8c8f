// Basic types that the other protocol files share.

export type Severity = 'error' | 'warning' | 'info';

/**
 * The icon of a verdict. `error` and `warning` are trouble, and `question` is errors that cannot be judged. Nothing
 * found is `pass`, or `info` if there are minor incidents or the verdict has a reservation.
 */
export type VerdictSign = Severity | 'question' | 'pass';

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
  /** Finds the record again after the log has changed. A link that is kept for long must have it. */
  fingerprint?: string;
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
