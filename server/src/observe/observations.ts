import type { CatalogueEntry } from '../catalogue/entries';
import type { ErrorFacts } from '../catalogue/errorFacts';
import type { IncidentKind } from '../catalogue/kinds';
import type { Marker } from '../catalogue/message';
import type { Subject } from '../catalogue/subject';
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

/** What only some records show of a request. */
export interface RequestFacts {
  answer?: Answer;
  /** The client's IP address. */
  address?: string;
  /** Where priority and fairness put it, and how many milliseconds it waited there. */
  priorityLevel?: string;
  flowSchema?: string;
  queued?: number;
  /** Which part of its culprit's work took the time, where an audit event has the parts. */
  mainPart?: 'mutating' | 'validating' | 'encoding' | 'writing';
  /** For a list. The watch cache ignores the limit of a list with `resourceVersion=0`. */
  limit?: 'set' | 'missing' | 'ignored';
  hasSelector?: boolean;
  /** How many objects a list returned. */
  listed?: number;
}

/** What a record's request is, apart from its times and its audit id. Traces of the same request share one. */
export interface Operation extends RequestFacts {
  /** `handler`: a whole request's trace. `inner`: a block for a part of one. `client`: a trace of some other work. */
  role: 'handler' | 'inner' | 'client' | 'httplog' | 'audit';
  /** The trace's name, or empty. */
  name: string;
  caller: Caller;
  /** Whether the trace prints its inner spans inside itself, as from 1.26. Then no other block is a part of it. */
  nests: boolean;
}

/** What an httplog line or an audit event shows of why its request got a 429 or a 5xx. */
export interface Answer {
  /** `known-error`: the record is also a match, and so is evidence of that error's kind. */
  reason: 'disruption-budget' | 'known-error' | 'start-or-stop' | 'client-left' | undefined;
  /** The start of an audit event's message, if there is no `reason`. */
  message: string;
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
  /**
   * `call`: the apiserver's own report. `twin`: its repeat as an error. `quote`: the error as a client or an audit event
   * gives it. `annotation`: an audit event's mark on a request that went on without the webhook.
   */
  report: 'call' | 'twin' | 'quote' | 'annotation';
  failurePolicy: 'Ignore' | 'Fail' | undefined;
  service: ServiceName | undefined;
  /** The time that the call was allowed, in milliseconds, or 0 if its URL does not say. */
  budget: number;
}

/** A message that may be evidence of an incident, or that marks a point in the run. */
export interface MessageMatch {
  /** The kind of incident that it is evidence of, or the point that it marks. */
  kind: IncidentKind | Marker;
  /** Undefined for an error that the catalogue does not know. */
  entry: CatalogueEntry | undefined;
  /** The masked message, which is what a user marks as routine. */
  shape: string;
  /** The masked line, where that has more than the message. A user may have marked that instead. */
  lineShape: string;
  /** The start of the message itself. Empty unless its kind has `keepsGist`. */
  gist: string;
  /**
   * What the record is about, and what its error says. Undefined unless its kind has `readsError`. Each read makes a
   * new object, so compare them by value.
   */
  subject?: Subject;
  error?: ErrorFacts;
  /** It is the state of an object in a dump, and so was true when the dump was taken. */
  isState: boolean;
  /** The entry's named groups. */
  values: Readonly<Record<string, string | undefined>>;
  failure: WebhookFailure | undefined;
}
