import { WEBHOOK_CAUSES } from '../../catalogue/webhookCauses';
import { groupBy, memoized } from '../../util/collections';
import { IntervalIndex } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import { formatClock, formatDuration } from '../../util/wording';
import type { Evidence } from '../evidence/evidence';
import { firstAfter, lastBefore } from '../evidence/lifecycle';
import { failureOf, isAnnotation, isKindOf } from '../evidence/webhookCalls';
import type { Finding, LogEvent } from '../incident';

/** A failure this close to the creation of the webhook's Service is blamed on the order of installation. */
const RACE_MS = 60_000;
const NOT_UP_YET = new Set(['service-not-found', 'no-endpoints', 'connection-refused']);

/**
 * Returns a function that says, of each burst of one webhook's failures, whether the webhook was only being installed.
 * `failures` are those of all the bursts, in time order.
 */
export function installRaces(evidence: Evidence): (bursts: LogEvent[][], failures: LogEvent[]) => Finding[][] {
  const byName = groupBy(evidence.events('service-allocated'), (event) => event.match.values.service);
  const allocationsOf = memoized((name: string) =>
    groupBy(byName.get(name) ?? [], (event) => event.match.values.namespace),
  );
  const answers = new IntervalIndex(
    evidence.webhooks.waits
      .filter(({ call }) => call.completed)
      .map(({ request, call }) => ({ start: request.end, end: request.end, webhook: call.webhook })),
  );
  const raceOf = (burst: LogEvent[]): Race | undefined => {
    const first = burst[0];
    const failure = first.match.failure;
    if (!failure?.service || !NOT_UP_YET.has(failure.cause)) return undefined;
    const known = allocationsOf(failure.service.name).get(failure.service.namespace) ?? [];
    // A missing Service is created after the failure. A Service without ready pods was created before it.
    const allocation = (failure.cause === 'service-not-found' ? firstAfter : lastBefore)(known, first.start);
    if (!allocation || Math.abs(first.start - allocation.start) > RACE_MS) return undefined;
    // A webhook that goes on failing did not just start late.
    if (burst.some((event) => event.start > allocation.start + RACE_MS && !isAnnotation(event))) return undefined;
    const hadAnswered = answers
      .touching(allocation.start, first.start)
      .some(({ webhook }) => webhook === failure.webhook || isKindOf(failure.webhook, webhook));
    return hadAnswered && allocation.start < first.start ? undefined : new Race(allocation, first);
  };
  return (bursts, failures) => {
    const raceByFailure = new Map<LogEvent, Race>();
    return bursts.map((burst) => {
      const race = raceOf(burst);
      if (!race) return [];
      for (const event of burst) raceByFailure.set(event, race);
      return [race, new Recurrence(race, failures, raceByFailure)];
    });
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

/** Says whether the webhook failed again, in any way that the same installation does not explain. */
class Recurrence implements Finding {
  readonly code = 'recurrence';

  /** `failures` are all of the webhook's. */
  constructor(
    readonly race: Race,
    readonly failures: LogEvent[],
    readonly raceByFailure: ReadonlyMap<LogEvent, Race>,
  ) {}

  get ref(): LogEvent | undefined {
    return this.failures.at(this.#endOfRace());
  }

  get text(): string {
    const { ref: again, race } = this;
    if (again) {
      const { title } = WEBHOOK_CAUSES[failureOf(again).cause];
      return `It failed again at ${formatClock(again.start, false)} (${title}), which this race does not explain.`;
    }
    const last = this.failures[this.failures.length - 1];
    const rest = race.firstFailure.program.logEnd - last.start;
    if (!(rest >= 1000)) return 'The log ends with these failures, so it cannot show whether they recurred.';
    const clock = formatClock(last.start, false);
    return this.raceByFailure.get(last) === race
      ? `It did not recur in the ${formatDuration(rest)} that the log goes on after ${clock}.`
      : `The race made more calls fail until ${clock}, and did not recur in the ${formatDuration(rest)} that the log goes on after that.`;
  }

  /** The index of the first later failure that is no part of this installation. */
  #endOfRace(): number {
    const { failures, race } = this;
    let n = firstIndex(failures.length, (i) => failures[i].start >= race.firstFailure.start);
    while (n < failures.length && this.raceByFailure.get(failures[n])?.ref === race.ref) n++;
    return n;
  }
}
