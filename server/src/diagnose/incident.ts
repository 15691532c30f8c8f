import type { CatalogueEntry, IncidentKind } from '../catalogue/entry';
import type { Caller, Operation, ServiceName } from '../observe/observations';
import type { Severity } from '../protocol/common';
import type { WebhookCall } from '../trace/attribute';
import type { Culprit } from '../trace/work';

/** A record of one of the investigation's logs. */
export interface Ref {
  source: number;
  record: number;
}

/** One request, however many records it left. It refers to the one that says most. Times are the investigation's. */
export interface Request extends Ref {
  start: number;
  end: number;
  duration: number;
  culprit: Culprit;
  culpritTime: number;
  /** The culprit's name, if it is a webhook and a record names it. */
  webhook: string;
  calls: WebhookCall[] | undefined;
  caller: Caller;
  /** The HTTP status, or 0. */
  status: number;
  /** As its own record has it. */
  operation: Operation;
  /** A hash of the audit id, or 0. */
  auditKey: number;
  /** Its other records: inner trace blocks, the httplog line, the audit event. */
  others: Request[] | undefined;
}

/** Something that the log shows about an incident, beyond its title. */
export interface Finding {
  code: 'install-race' | 'recurrence' | 'lease-near-deadline' | 'slow-disk' | 'time-lost';
  /** Whole sentences of plain text. */
  readonly text: string;
  /** The record that shows it. */
  readonly ref?: Ref;
}

export interface Incident {
  /** 1 is the worst. It changes as the log grows; `best` is steadier. */
  rank: number;
  kind: IncidentKind;
  severity: Severity;
  /** A finding in plain text, without a full stop. It may quote the log. */
  readonly title: string;
  /** On the investigation's clock; NaN in a log without times. */
  start: number;
  end: number;
  /** Requests, calls or events, not lines. */
  count: number;
  confidence: 'certain' | 'likely';
  webhook: string | undefined;
  cause: string | undefined;
  failurePolicy: 'Ignore' | 'Fail' | undefined;
  /** The webhook's Service. */
  service: ServiceName | undefined;
  /** The incident that this is a likely consequence of. */
  causedBy: Incident | undefined;
  /** The record to show first. It is among `members`. */
  best: Ref;
  /** Every record that shows it, once, by source and then in file order. A record may be in two incidents. */
  readonly members: Ref[];
  /** The slow requests among them, by their end. */
  readonly requests: Request[];
  /** The catalogue's entry for the best record, where the incident rests on messages. */
  entry: CatalogueEntry | undefined;
  readonly findings: readonly Finding[];
  /** Roughly the seconds of harm, to rank incidents of one severity. */
  weight: number;
}

/** What a log cannot show, or what was assumed in reading it. */
export interface Note {
  code: string;
  message: string;
  source?: number;
  /** The further shift, in milliseconds, that would line this log up with the others. */
  shift?: number;
}

export const SEVERITY_RANK: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export function sameRef(a: Ref, b: Ref): boolean {
  return a.source === b.source && a.record === b.record;
}

export function inFileOrder(a: Ref, b: Ref): number {
  return a.source - b.source || a.record - b.record;
}
