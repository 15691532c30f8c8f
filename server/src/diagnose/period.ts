// Narrows a diagnosis to a period. The diagnosis itself is still that of the whole logs.
import type { Interval } from '../util/intervals';
import { formatDateTime, formatPeriod } from '../util/wording';
import type { Draft } from './draft';
import type { AlignedLogs } from './evidence/alignedLogs';
import type { Finding, Incident, LogEvent, Ref, Request } from './incident';
import { reportedSpan } from './phrases';
import { inRankOrder } from './rank';
import type { RankedIncident } from './rankedIncident';

/** A period on the investigation's clock, with both its ends. Either may be infinite. */
export class Period implements Interval {
  readonly start: number;
  readonly end: number;
  readonly #aligned: AlignedLogs;

  constructor({ start, end }: Interval, aligned: AlignedLogs) {
    this.start = start;
    this.end = end;
    this.#aligned = aligned;
  }

  /** `from 2026-03-12 09:00:00 to 09:05:00`, `from 2026-03-12 09:00:00 on` or `up to 2026-03-12 09:05:00`. */
  get phrase(): string {
    const [from, to] = [this.start, this.end].map(formatDateTime);
    if (!from || !to) return from ? `from ${from} on` : to ? `up to ${to}` : 'at any time';
    return `from ${formatPeriod([this])}`;
  }

  /** Whether an interval is known to lie outside the period. An interval without times is not. */
  excludes({ start, end }: Interval): boolean {
    return end < this.start || start > this.end || (this.start > this.end && !Number.isNaN(start));
  }

  excludesRecord({ source, record }: Ref): boolean {
    const time = this.#aligned.clocks[source](this.#aligned.logs[source].time(record));
    return this.excludes({ start: time, end: time });
  }

  /** Whether none of an incident's records is in the period. A slow request counts for all of its duration. */
  excludesIncident({ events, requests }: Pick<Draft, 'events' | 'requests'>): boolean {
    const excludesEvent = (event: LogEvent): boolean =>
      this.excludesRecord(event) && this.excludes(reportedSpan(event));
    const excludesRequest = (request: Request): boolean =>
      this.excludesRecord(request) && this.excludes(request) && (request.others?.every(excludesRequest) ?? true);
    return events.every(excludesEvent) && requests.every(excludesRequest);
  }
}

/** The incidents of a period, ranked anew. A cause that lies outside it becomes a finding of its effect. */
export function incidentsWithin(period: Period, incidents: readonly RankedIncident[]): RankedIncident[] {
  const kept = new Set<Incident>(incidents.filter((incident) => !period.excludesIncident(incident)));
  const copies = new Map<Incident | undefined, RankedIncident>();
  for (const incident of incidents.filter((incident) => kept.has(incident))) {
    const { causedBy } = incident;
    const findings = causedBy && !kept.has(causedBy) ? [causeOutside(causedBy)] : [];
    copies.set(
      incident,
      incident.copy(() => copies.get(causedBy), findings),
    );
  }
  return inRankOrder([...copies.values()]);
}

function causeOutside({ title, best }: Incident): Finding {
  return {
    code: 'cause-outside-period',
    text: `Likely caused by an incident outside the period: ${title}.`,
    ref: best,
  };
}
