import { shortObject } from '../../observe/caller';
import { commonest, groupBy, maxBy, sumBy } from '../../util/collections';
import { byEnd, IntervalIndex, spanOf } from '../../util/intervals';
import { formatDuration, plural } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { blamesNoOther, factOf } from '../evidence/requests';
import type { Request } from '../incident';
import { clientsOf, secondsWaited, victimsFinding } from '../phrases';
import { Strength, type Rule } from './rule';

const FEWEST_REQUESTS = 10;
/** The share of the seats' time that makes one client the culprit. */
const MAIN_SHARE = 2 / 3;
/** A flood keeps this many requests open at once, or sends this many in a second. */
const FLOOD = { open: 4, perSecond: 10 };
/** The faults that make anyone's requests keep their seats. */
const HOLDS_SEATS = new Set(['etcd-slow', 'webhook-slow', 'webhook-failed', 'apiserver-stall']);

/** Finds the client behind the apiserver's throttling, if there is one. The throttling becomes its consequence. */
export const overload: Rule = {
  kinds: ['overload'],
  phase: 'symptoms',
  detect({ requestIndex, slowRequests }, earlier) {
    const slow = new IntervalIndex(slowRequests);
    const faults = new IntervalIndex(earlier.filter(({ kind }) => HOLDS_SEATS.has(kind)));
    const drafts = earlier
      .filter(({ kind }) => kind === 'throttling')
      .flatMap((throttling) => [...groupBy(throttling.requests, levelOf)])
      .flatMap(([level, held]) => {
        const span = spanOf(held);
        if (held.length < FEWEST_REQUESTS || Number.isNaN(span.start) || faults.coversHalfOf(span)) return [];
        const inLevel = (index: IntervalIndex<Request>): Request[] =>
          index.touching(span.start, span.end).filter((request) => levelOf(request) === level);
        return incidentOf(held, inLevel(requestIndex), inLevel(slow).filter(blamesNoOther));
      });
    return {
      claims: [{ strength: Strength.overlapping, items: drafts.flatMap((draft) => draft.requests) }],
      incidents: () => drafts,
    };
  },
};

function levelOf(request: Request): string | undefined {
  return factOf(request, 'priorityLevel');
}

function seatTime(request: Request): number {
  return request.status === 429 ? 0 : Math.max(0, request.duration - (factOf(request, 'queued') ?? 0));
}

/** `held` were queued or turned away. `all` are the level's requests of that time, and `slowed` its other slow ones. */
function incidentOf(held: Request[], all: Request[], slowed: Request[]): Draft[] {
  const { start, end } = spanOf(held);
  const length = Math.max(1000, end - start);
  // Quick requests leave no time. If those filled the seats, only the number of each client's requests shows who did.
  const isTimed = sumBy(all, seatTime) >= length / 4;
  const load = (requests: Request[]): number => (isTimed ? sumBy(requests, seatTime) : requests.length);
  const [client, own] = maxBy([...groupBy(all, ({ caller }) => caller.client)], ([, requests]) => load(requests));
  const share = load(own) / load(all);
  const isFlood = (1000 * secondsWaited(own)) / length >= FLOOD.open || (1000 * own.length) / length >= FLOOD.perSecond;
  const victims = [...held, ...slowed].filter(({ caller }) => caller.client !== client);
  if (!client || share < MAIN_SHARE || own.length < FEWEST_REQUESTS || !isFlood || victims.length === 0) return [];

  const best = maxBy(own, seatTime);
  const level = levelOf(best);
  const asked = commonest(own.map(({ caller }) => `${caller.verb} ${shortObject(caller.object)}`));
  const others = clientsOf(victims);
  // Every kubelet has the same user agent, as has every pod of a DaemonSet.
  const addresses = new Set(own.map((request) => factOf(request, 'address')));
  const who = addresses.size > 1 ? `${client}, from ${plural(addresses.size, 'address', 'addresses')},` : client;
  return [
    draftOf({
      kind: 'overload',
      subject: { type: 'client', name: client },
      severity: 'warning',
      title: `${who} flooded ${level ? `priority level ${level}` : 'the apiserver'} with ${plural(own.length, 'request')} in ${formatDuration(end - start)}, holding up ${others.length === 1 ? others[0] : plural(others.length, 'other client')}`,
      why: `${client}, and not the others that were throttled: it ${isTimed ? 'took' : 'sent'} ${Math.round(100 * share)}% of ${isTimed ? "the seats' time" : 'the requests'}, most often with ${asked}, and no stall or slow webhook held the seats.`,
      count: own.length,
      weight: secondsWaited(slowed),
      confidence: isTimed && addresses.size === 1 ? 'certain' : 'likely',
      values: { address: factOf(best, 'address'), priorityLevel: level, flowSchema: factOf(best, 'flowSchema') },
      findings: victimsFinding(victims),
      best,
      requests: [...new Set([...own, ...slowed])].sort(byEnd),
    }),
  ];
}
