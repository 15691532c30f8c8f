import { KINDS } from '../catalogue/kinds';
import type { Severity } from '../protocol/common';
import { byEnd } from '../util/intervals';
import { sorted } from '../util/search';
import { membersOf, type Draft } from './draft';
import type { Finding, Incident, Ref, Request } from './incident';
import { leaseNearDeadline } from './leaseDeadline';

/** What an incident has that its draft lacks, because it depends on the other incidents or on the settings. */
interface Standing extends Pick<Incident, 'rank' | 'severity' | 'weight'> {
  causeOf: (draft: Draft) => Incident | undefined;
  /** The time of each log's last record. */
  logEnds: number[];
}

/** A large log has 100,000 incidents and a page shows a dozen, so titles and members are worked out when first read. */
export class RankedIncident implements Incident {
  readonly rank: number;
  readonly severity: Severity;
  readonly weight: number;
  readonly kind: Incident['kind'];
  readonly start: number;
  readonly end: number;
  readonly count: number;
  readonly confidence: Incident['confidence'];
  readonly subject: Incident['subject'];
  readonly cause: Incident['cause'];
  readonly failurePolicy: Incident['failurePolicy'];
  readonly service: Incident['service'];
  readonly best: Ref;
  readonly event: Incident['event'];
  readonly #draft: Draft;
  readonly #standing: Standing;
  #title?: string;
  #members?: Ref[];
  #requests?: Request[];

  constructor(draft: Draft, standing: Standing) {
    this.#draft = draft;
    this.#standing = standing;
    this.rank = standing.rank;
    this.severity = standing.severity;
    this.weight = standing.weight;
    this.kind = draft.kind;
    this.start = draft.start;
    this.end = draft.end;
    this.count = draft.count;
    this.confidence = draft.confidence;
    this.subject = draft.subject;
    this.cause = draft.cause;
    this.failurePolicy = draft.failurePolicy;
    this.service = draft.service;
    this.best = draft.best;
    this.event = draft.event;
  }

  get title(): string {
    const { title } = this.#draft;
    return (this.#title ??= typeof title === 'string' ? title : title(this));
  }

  get webhook(): string | undefined {
    return this.subject?.type === 'webhook' ? this.subject.name : undefined;
  }

  get entry(): Incident['entry'] {
    return this.event?.match.entry;
  }

  get causedBy(): Incident | undefined {
    return this.#standing.causeOf(this.#draft);
  }

  /** True unless one of the logs that show the incident goes on for longer than a burst gap without it. */
  get ongoing(): boolean | undefined {
    if (!this.subject || Number.isNaN(this.end)) return undefined;
    const { logEnds } = this.#standing;
    return !this.members.some(({ source }) => logEnds[source] - this.end > KINDS[this.kind].burstGapMs);
  }

  get members(): Ref[] {
    return (this.#members ??= membersOf(this.#draft));
  }

  get requests(): Request[] {
    return (this.#requests ??= sorted(this.#draft.requests.slice(), byEnd));
  }

  get findings(): readonly Finding[] {
    const { findings, requests } = this.#draft;
    const lease = requests.length > 0 && leaseNearDeadline(this.requests);
    return lease ? [...findings, lease] : findings;
  }
}
