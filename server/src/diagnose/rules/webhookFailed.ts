import { KINDS } from '../../catalogue/kinds';
import { hasTag } from '../../catalogue/message';
import { WEBHOOK_CAUSES, type WebhookCause } from '../../catalogue/webhookCauses';
import { groupBy, maxBy, sumBy } from '../../util/collections';
import { bursts, burstsBy, byStart, IntervalIndex, spanOf } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import { formatDuration, plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { splitByAudit } from '../evidence/auditEvents';
import type { Evidence } from '../evidence/evidence';
import { explainsRequest, failureOf, isAnnotation, type WebhookWait } from '../evidence/webhookCalls';
import type { Finding, Incident, LogEvent, Request } from '../incident';
import { secondsWaited, whoAsked } from '../phrases';
import { installRaces } from './installRace';
import { Strength, type Rule } from './rule';

/** A reflector writes a warning and an error for one failed list, within this of each other. */
const SAME_QUOTE_MS = 5;
/** Clients do hang up. It takes this many, or a long wait, to say anything about the webhook. */
const MANY_HANG_UPS = 3;
/** An audit event is written when its request ends, which may be a webhook's longest timeout after a call failed. */
const AUDIT_LAG_MS = 30_000;

const { burstGapMs } = KINDS['webhook-failed'];

/** The other causes have no look-alike: their errors come from the webhook's own address or answer. */
const WHY: Partial<Record<WebhookCause, string>> = {
  timeout:
    'The webhook, and not etcd: the deadline passed in a call to it, and nothing shows that the apiserver stood still.',
  canceled: 'The client gave up while the apiserver was waiting for this webhook, and not for etcd.',
};

/** One incident per webhook, cause and burst. It includes the traces of the requests that waited for the calls. */
export const webhookFailed: Rule = {
  kinds: ['webhook-failed'],
  phase: 'named',
  detect(evidence) {
    const byWebhook = groupBy(evidence.webhooks.failures, (event) => failureOf(event).webhook);
    const failed = evidence.webhooks.waits.filter((wait) => wait.failure);
    const waitsFor = groupBy(failed, (wait) => wait.failure);
    const racesOf = installRaces(evidence);
    const requestsOf = (events: LogEvent[]): Request[] => {
      const requests = new Set<Request>();
      for (const event of events) waitsFor.get(event)?.forEach(({ request }) => requests.add(request));
      return [...requests];
    };
    return {
      claims: [{ strength: Strength.named, items: failed.filter(explainsRequest).map((wait) => wait.request) }],
      incidents: () =>
        [...byWebhook.values()].flatMap((failures) => {
          const groups = burstsOfWebhook(failures, waitsFor);
          const races = racesOf(groups, failures);
          return groups.map((events, n) => incidentOf(events, requestsOf(events), races[n], evidence));
        }),
    };
  },
};

/** The start of a call that left no trace: one that timed out began its whole timeout earlier. */
function callStart(event: LogEvent): number {
  const { cause, budget } = failureOf(event);
  return event.start - (cause === 'timeout' ? budget : 0);
}

/** Annotations give no cause, so they join the failures that the apiserver logged at that time, if there are any. */
function burstsOfWebhook(events: LogEvent[], waitsFor: Map<LogEvent | undefined, WebhookWait[]>): LogEvent[][] {
  const annotations = events.filter(isAnnotation);
  if (annotations.length === 0) return failureBursts(events, waitsFor);
  const groups = failureBursts(
    events.filter((event) => !isAnnotation(event)),
    waitsFor,
  );
  const skipped = new IntervalIndex(
    groups.flatMap((group) =>
      group
        .filter((event) => failureOf(event).failurePolicy === 'Ignore')
        .map(({ start, end }) => ({ start, end, group })),
    ),
  );
  for (const burst of bursts(annotations, burstGapMs)) {
    const { start, end } = spanOf(burst);
    const logged = skipped.touching(start - AUDIT_LAG_MS, end + burstGapMs);
    if (logged.length === 0) {
      groups.push(burst);
      continue;
    }
    for (const event of burst) {
      const earlier = firstIndex(logged.length, (n) => logged[n].start > event.start);
      logged[Math.max(0, earlier - 1)].group.push(event);
    }
  }
  return groups.map((group) => group.sort(byStart));
}

/** Splits one webhook's failures by cause and burst. The gaps are measured between calls, not between their log lines. */
function failureBursts(events: LogEvent[], waitsFor: Map<LogEvent | undefined, WebhookWait[]>): LogEvent[][] {
  const tookTime = (event: LogEvent): boolean => failureOf(event).cause === 'timeout' || waitsFor.has(event);
  if (!events.some(tookTime)) return burstsBy(events, (event) => failureOf(event).cause, burstGapMs);
  const calls = events.map((event) => ({
    start: waitsFor.get(event)?.[0].request.start ?? callStart(event),
    end: event.end,
    event,
  }));
  const timeouts = new IntervalIndex(calls.filter(({ event }) => failureOf(event).cause === 'timeout'));
  // While a webhook hangs, some callers give up before its timeout does. That is the same fault.
  const causeOf = ({ event, start, end }: (typeof calls)[number]): string => {
    const { cause } = failureOf(event);
    return cause === 'canceled' && timeouts.touching(start - burstGapMs, end + burstGapMs).length > 0
      ? 'timeout'
      : cause;
  };
  return burstsBy(calls, causeOf, burstGapMs).map((burst) => burst.map(({ event }) => event).sort(byStart));
}

/** How many calls lie behind audit events and other programs' quotes, which may tell of the same ones. */
function quotedCalls(events: LogEvent[], { logs }: Evidence): number {
  const [audited, quotes] = splitByAudit(events, logs);
  const quoted = sumBy(bursts(quotes, SAME_QUOTE_MS), (together) => {
    const warnings = together.filter((event) => event.level === 'warning').length;
    return Math.max(warnings, together.length - warnings);
  });
  return Math.max(audited.length, quoted);
}

function incidentOf(events: LogEvent[], requests: Request[], race: Finding[], evidence: Evidence): Draft {
  const own = events.filter((event) => failureOf(event).report === 'call');
  const twins = events.filter((event) => failureOf(event).report === 'twin');
  // Repeats and quotes add evidence. They are counted only where the apiserver's own reports are missing.
  const count = Math.max(own.length, twins.length) || quotedCalls(events, evidence);
  const best = maxBy(
    own.length > 0 ? own : twins.length > 0 ? twins : events,
    (event) => (failureOf(event).cause === 'canceled' ? 0 : 2) + Number(failureOf(event).failurePolicy === 'Fail'),
  );
  const { cause, service, failurePolicy } = failureOf(best);
  const refused = failurePolicy === 'Fail' || (failurePolicy === undefined && cause !== 'canceled');
  return draftOf({
    kind: 'webhook-failed',
    severity: isHangUp({ cause, count, requests }) ? 'info' : refused ? 'error' : 'warning',
    title: titleOf,
    why: WHY[cause],
    count,
    weight: count * (refused ? 5 : 0.4) + secondsWaited(requests),
    // A request may have gone on to wait for something else.
    end: requests.length > 0 ? spanOf(events).end : undefined,
    cause,
    failurePolicy,
    service,
    findings: requests.length === 0 ? race : [...race, timeLost(requests)],
    best,
    events,
    requests,
  });
}

function isHangUp({ cause, count, requests }: Pick<Incident, 'cause' | 'count' | 'requests'>): boolean {
  return cause === 'canceled' && count < MANY_HANG_UPS && requests.length === 0;
}

function timeLost(requests: Request[]): Finding {
  const lost = formatDuration(secondsWaited(requests) * 1000);
  return {
    code: 'time-lost',
    text: `${whoAsked(requests)} waited ${lost} in all for calls that failed.`,
    ref: requests[0],
  };
}

function titleOf(incident: Incident): string {
  const { count, webhook, cause, failurePolicy, entry } = incident;
  const name = `${hasTag(entry, 'conversion') ? 'the conversion webhook for' : 'webhook'} ${webhook}`;
  const failed = `${plural(count, 'call')} to ${name} failed (${WEBHOOK_CAUSES[cause as WebhookCause].title})`;
  if (failurePolicy === 'Ignore') return `${failed}; the ${count === 1 ? 'request' : 'requests'} went on without it`;
  if (cause === 'canceled' && (failurePolicy === undefined || isHangUp(incident))) return failed;
  return `${failed}; the ${count === 1 ? 'request was' : 'requests were'} refused`;
}
