import type { CatalogueEntry } from '../catalogue/entries';
import type { WebhookCause } from '../catalogue/webhookCauses';
import type { WebhookCall } from '../trace/attribute';
import type { Culprit } from '../trace/culprit';

// Observations hold no times: those are in the index, where a year learnt late can still correct them.

/** Who asked for what. Each is empty where the record does not say. */
export interface Caller {
  verb: string;
  /** The program's name from the user agent, or else its address. */
  client: string;
  resource: string;
  /** The URL's path, or an etcd key. */
  object: string;
  /** From an audit event. */
  user: string;
}

/** What a record's request is, apart from its times and its audit id. Traces of the same request share one. */
export interface Operation {
  /** `handler`: a whole request's trace. `inner`: a block for a part of one. `client`: a trace of some other work. */
  role: 'handler' | 'inner' | 'client' | 'httplog' | 'audit';
  /** The trace's name, or empty. */
  name: string;
  caller: Caller;
  /** Whether the trace prints its inner spans inside itself, as from 1.26. Then no other block is a part of it. */
  nests: boolean;
}

/** One record's account of a request. A request may leave several: trace blocks, an httplog line, an audit event. */
export interface Timing {
  record: number;
  operation: Operation;
  /** Milliseconds from the request's start to the record's time. */
  lead: number;
  duration: number;
  /** What took at least half of the time, and how long it took. */
  culprit: Culprit;
  culpritTime: number;
  /** The culprit's name, if it is a webhook and the record names it. */
  webhook: string;
  calls: WebhookCall[] | undefined;
  /** A hash of the audit id, or 0. */
  auditKey: number;
  /** The HTTP status, or 0. */
  status: number;
}

export interface ServiceName {
  namespace: string;
  name: string;
}

export interface WebhookFailure {
  webhook: string;
  cause: WebhookCause;
  /** `call`: the apiserver's own report. `twin`: its repeat as an error. `quote`: somebody else's account. */
  report: 'call' | 'twin' | 'quote';
  failurePolicy: 'Ignore' | 'Fail' | undefined;
  service: ServiceName | undefined;
  /** The time that the call was allowed, in milliseconds, or 0 if its URL does not say. */
  budget: number;
}

/** A message that may be evidence of an incident, or that marks a point in the run. */
export interface MessageMatch {
  /** Undefined for an error that the catalogue does not know. */
  entry: CatalogueEntry | undefined;
  /** The masked message, which is what a user marks as routine. */
  shape: string;
  /** The start of the message itself. Empty unless its kind has `keepsGist`. */
  gist: string;
  /** The entry's named groups. */
  values: Readonly<Record<string, string | undefined>>;
  failure: WebhookFailure | undefined;
}
