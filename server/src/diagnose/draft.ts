import type { IncidentKind } from '../catalogue/entry';
import type { Severity } from '../protocol/common';
import { byEnd, spanOf } from '../util/intervals';
import { sorted } from '../util/search';
import type { LogEvent } from './evidence';
import { inFileOrder, sameRef, type Finding, type Incident, type Ref, type Request } from './incident';
import { leaseNearDeadline } from './leaseDeadline';

const NONE: never[] = [];

type Optional =
  'confidence' | 'webhook' | 'cause' | 'failurePolicy' | 'service' | 'causedBy' | 'findings' | 'start' | 'end';

/** What a rule says of an incident. Its times and members follow from its events and requests. */
export interface Draft extends Partial<Pick<Incident, Optional>> {
  kind: IncidentKind;
  severity: Severity;
  /** A function is called when the title is first read. */
  title: string | ((incident: Incident) => string);
  count: number;
  weight: number;
  best: LogEvent | Request;
  events?: LogEvent[];
  requests?: Request[];
}

/**
 * A large log has 100,000 incidents and a page shows a dozen, so what ranking does not need is worked out when it is
 * first read. Its fields are `private`, as `#` fields are each set twice.
 */
class DraftedIncident implements Incident {
  rank: number;
  kind: IncidentKind;
  severity: Severity;
  start: number;
  end: number;
  count: number;
  confidence: Incident['confidence'];
  webhook: Incident['webhook'];
  cause: Incident['cause'];
  failurePolicy: Incident['failurePolicy'];
  service: Incident['service'];
  causedBy: Incident['causedBy'];
  best: Ref;
  entry: Incident['entry'];
  weight: number;
  private wording: Draft['title'];
  private readonly events: readonly LogEvent[];
  private readonly waiting: Request[];
  private readonly drafted: readonly Finding[];
  private inFileOrder: Ref[] | undefined;
  private inEndOrder: Request[] | undefined;

  constructor(draft: Draft) {
    const { best, events = NONE, requests = NONE } = draft;
    const span = spanOf(events.length === 0 ? requests : requests.length === 0 ? events : [...events, ...requests]);
    this.rank = 0;
    this.kind = draft.kind;
    this.severity = draft.severity;
    this.wording = draft.title;
    this.start = draft.start ?? span.start;
    this.end = draft.end ?? span.end;
    this.count = draft.count;
    this.confidence = draft.confidence ?? 'certain';
    this.webhook = draft.webhook;
    this.cause = draft.cause;
    this.failurePolicy = draft.failurePolicy;
    this.service = draft.service;
    this.causedBy = draft.causedBy;
    this.best = best;
    this.events = events.length > 0 ? events : NONE;
    this.waiting = requests.length > 0 ? requests : NONE;
    this.entry = 'match' in best ? best.match.entry : undefined;
    this.drafted = draft.findings?.length ? draft.findings : NONE;
    this.weight = draft.weight;
    this.inFileOrder = this.inEndOrder = undefined;
  }

  get title(): string {
    return typeof this.wording === 'string' ? this.wording : (this.wording = this.wording(this));
  }

  get members(): Ref[] {
    return (this.inFileOrder ??= membersOf(this.events, this.waiting));
  }

  get requests(): Request[] {
    return (this.inEndOrder ??= sorted(this.waiting.slice(), byEnd));
  }

  get findings(): readonly Finding[] {
    const lease = this.waiting.length > 0 && leaseNearDeadline(this.requests);
    return lease ? [...this.drafted, lease] : this.drafted;
  }
}

export function incidentFrom(draft: Draft): Incident {
  return new DraftedIncident(draft);
}

function membersOf(events: readonly Ref[], requests: Request[]): Ref[] {
  const parts = events.concat(requests);
  for (const request of requests) if (request.others) parts.push(...request.others);
  sorted(parts, inFileOrder);
  const isRepeat = (member: Ref, n: number): boolean => n > 0 && sameRef(member, parts[n - 1]);
  return parts.some(isRepeat) ? parts.filter((member, n) => !isRepeat(member, n)) : parts;
}
