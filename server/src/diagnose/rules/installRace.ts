import { groupBy } from '../../util/collections';
import { IntervalIndex } from '../../util/intervals';
import { formatClock, formatDuration } from '../../util/wording';
import type { Evidence } from '../evidence/evidence';
import { firstAfter, lastBefore } from '../evidence/lifecycle';
import { isKindOf } from '../evidence/webhookCalls';
import type { Finding, LogEvent } from '../incident';

/** A failure this close to the creation of the webhook's Service is blamed on the order of installation. */
const RACE_MS = 60_000;
const NOT_UP_YET = new Set(['service-not-found', 'no-endpoints', 'connection-refused']);

/** Returns a function that says, of a burst of failures, whether the webhook was only being installed. */
export function installRaces(evidence: Evidence, byWebhook: Map<string, LogEvent[]>): (burst: LogEvent[]) => Finding[] {
  const byName = groupBy(evidence.events('service-allocated'), (event) => event.match.values.service);
  const allocations = new Map(
    [...byName].map(([name, events]) => [name, groupBy(events, (event) => event.match.values.namespace)]),
  );
  const answers = new IntervalIndex(
    evidence.webhooks.waits
      .filter(({ call }) => call.completed)
      .map(({ request, call }) => ({ start: request.end, end: request.end, webhook: call.webhook })),
  );
  return (burst) => {
    const first = burst[0];
    const failure = first.match.failure;
    if (!failure?.service || !NOT_UP_YET.has(failure.cause)) return [];
    const known = allocations.get(failure.service.name)?.get(failure.service.namespace) ?? [];
    // A missing Service is created after the failure. A Service without ready pods was created before it.
    const allocation = (failure.cause === 'service-not-found' ? firstAfter : lastBefore)(known, first.start);
    if (!allocation || Math.abs(first.start - allocation.start) > RACE_MS) return [];
    const hadAnswered = answers
      .touching(allocation.start, first.start)
      .some(({ webhook }) => webhook === failure.webhook || isKindOf(failure.webhook, webhook));
    if (hadAnswered && allocation.start < first.start) return [];
    const race = new Race(allocation, first);
    return [race, new Recurrence(race, byWebhook.get(failure.webhook) ?? [])];
  };
}

/** A log may have thousands of races, so the text is built only when it is read. */
class Race implements Finding {
  readonly code = 'install-race';

  constructor(
    readonly ref: LogEvent,
    readonly firstFailure: LogEvent,
  ) {}

  get text(): string {
    const gap = this.firstFailure.start - this.ref.start;
    const { namespace, service } = this.ref.match.values;
    const when = `${formatDuration(Math.abs(gap))} ${gap < 0 ? 'before' : 'after'}`;
    return `Likely an install-order race: the first call failed ${when} Service ${namespace}/${service} got its cluster IP.`;
  }
}

/** Says whether the webhook failed again after the race. */
class Recurrence implements Finding {
  readonly code = 'recurrence';

  /** `failures` are all of the webhook's. */
  constructor(
    readonly race: Race,
    readonly failures: LogEvent[],
  ) {}

  get ref(): LogEvent | undefined {
    return firstAfter(this.failures, this.race.ref.start + RACE_MS);
  }

  get text(): string {
    const { ref: again, race } = this;
    if (again) return `It failed again at ${formatClock(again.start, false)}, too late for this race to explain.`;
    const last = (lastBefore(this.failures, race.ref.start + RACE_MS) ?? race.firstFailure).start;
    const rest = race.firstFailure.program.logEnd - last;
    if (!(rest >= 1000)) return 'The log ends with these failures, so it cannot show whether they recurred.';
    return `It did not recur in the ${formatDuration(rest)} that the log goes on after ${formatClock(last, false)}.`;
  }
}
