import { KINDS } from '../../catalogue/kinds';
import { objectOfUrl } from '../../observe/caller';
import { agreedValue, groupBy } from '../../util/collections';
import { burstsBy, spanOf, type Interval } from '../../util/intervals';
import { howOften } from '../../util/wording';
import { draftOf, type Draft } from '../draft';
import { factOf } from '../evidence/requests';
import type { LogEvent, Request } from '../incident';
import type { Rule } from './rule';

/** A drain retries while a replacement starts. It is stuck from this many refusals, or after this long. */
const MANY_REFUSALS = 10;
const LONG_MS = 60_000;

interface Refusal extends Interval {
  /** Each is empty where the record does not say. */
  namespace: string;
  pod: string;
  part: LogEvent | Request;
}

/** One incident per pod and burst, of the apiserver's 429s and what their clients log of them. */
export const evictionBlocked: Rule = {
  kinds: ['eviction-blocked'],
  phase: 'symptoms',
  detect({ requests, events }) {
    const refused = requests.filter(
      (request) => request.status === 429 && factOf(request, 'answer')?.reason === 'disruption-budget',
    );
    return {
      claims: [],
      incidents(owned) {
        const refusals = withNamespaces([...refused, ...events('eviction-blocked').filter(owned)].map(refusalOf));
        return burstsBy(refusals, nameOf, KINDS['eviction-blocked'].burstGapMs).map(incidentOf);
      },
    };
  },
};

function refusalOf(part: LogEvent | Request): Refusal {
  const { start, end } = part;
  if ('match' in part) {
    const { namespace = '', pod = '' } = part.match.values;
    return { start, end, namespace, pod, part };
  }
  const { namespace = '', name: pod = '' } = objectOfUrl(part.caller.object) ?? {};
  return { start, end, namespace, pod, part };
}

/** Some messages leave out the namespace. They take it from the other records of that pod, if those agree. */
function withNamespaces(refusals: Refusal[]): Refusal[] {
  return [...groupBy(refusals, ({ pod }) => pod).values()].flatMap((ofPod) => {
    const namespace = agreedValue(ofPod.map((refusal) => refusal.namespace).filter(Boolean));
    return namespace ? ofPod.map((refusal) => ({ ...refusal, namespace })) : ofPod;
  });
}

function nameOf({ namespace, pod }: Refusal): string {
  return namespace ? `${namespace}/${pod}` : pod;
}

function incidentOf(refusals: Refusal[]): Draft {
  const parts = refusals.map(({ part }) => part);
  const events = parts.filter((part) => 'match' in part);
  const requests = parts.filter((part) => 'operation' in part);
  const counted = requests.length >= events.length ? requests : events;
  const { start, end } = spanOf(parts);
  const gaveUp = events.some(({ match }) => match.entry?.harm === 'real');
  const name = nameOf(refusals[0]);
  return draftOf({
    kind: 'eviction-blocked',
    severity: gaveUp || counted.length >= MANY_REFUSALS || end - start >= LONG_MS ? 'warning' : 'info',
    title: `${name ? `Pod ${name}` : 'A pod'} cannot be evicted: its disruption budget forbids it${howOften(counted)}`,
    count: counted.length,
    // A retry loop makes any number of attempts, so their number counts for little.
    weight: Math.log2(1 + counted.length),
    subject: name ? { type: 'pod', name } : undefined,
    best: events.at(0) ?? requests[0],
    events,
    requests,
  });
}
