// What a burst of etcd errors means in a cluster of several members: which one was lost, and whether the rest went on.
import { agreedValue, groupBy } from '../../util/collections';
import { bursts, IntervalIndex, spanOf, type Interval } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import { formatDuration, listOf } from '../../util/wording';
import type { Draft } from '../draft';
import { EtcdCluster } from '../evidence/etcdCluster';
import type { Evidence } from '../evidence/evidence';
import type { LogEvent } from '../incident';

/** An election takes a second or two, and so does the word of it to reach every log. */
const ELECTION_MS = 3000;
/** A member that was stopped in order and is back within this was restarted on purpose. */
const PLANNED_MS = 60_000;
/** Members whose absences lie this close were gone together. */
const TOGETHER_MS = 1000;

const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\]):/;

type Marks = 'stops' | 'starts' | 'elected' | 'handovers' | 'losses' | 'leaderless';

export type MemberFacts = Partial<Pick<Draft, 'title' | 'why' | 'severity' | 'subject'>>;

export class MemberFaults {
  readonly #cluster: EtcdCluster;
  readonly #index: Record<Marks, IntervalIndex<LogEvent>>;

  constructor({ events }: Evidence) {
    this.#cluster = new EtcdCluster(events);
    const withCause = (...causes: string[]): LogEvent[] =>
      events('etcd-error').filter(({ match }) => causes.includes(match.entry?.cause ?? ''));
    this.#index = {
      stops: new IntervalIndex(events('process-stop')),
      starts: new IntervalIndex(events('process-start')),
      elected: new IntervalIndex(events('etcd-leader-elected')),
      handovers: new IntervalIndex(events('etcd-handover')),
      losses: new IntervalIndex(bursts(withCause('unreachable', 'peer'), ELECTION_MS).map(([first]) => first)),
      leaderless: new IntervalIndex(withCause('no-leader')),
    };
  }

  /** Members that are restarted in turn are no joint outage, and each loss or handover has its own election. */
  split(burst: LogEvent[]): LogEvent[][] {
    // The first part begins with the burst, so only the later starts cut it.
    const cuts = this.#partStarts(burst).slice(1);
    return [...groupBy(burst, ({ start }) => firstIndex(cuts.length, (n) => cuts[n] > start)).values()];
  }

  #partStarts(burst: LogEvent[]): number[] {
    if (burst[0].match.entry?.cause === 'leader-changed')
      return bursts(burst, ELECTION_MS)
        .filter(([first]) => this.#hasOccasion(first))
        .map(([{ start }]) => start);
    const named = this.#cluster.size > 1 ? burst.filter(memberKeyOf) : [];
    const absences = [...groupBy(named, memberKeyOf).values()].map(spanOf);
    return bursts(absences, TOGETHER_MS).map(([{ start }]) => start);
  }

  #hasOccasion({ start }: LogEvent): boolean {
    const moment = { start, end: start };
    return this.#near('handovers', moment).length > 0 || this.#near('losses', moment).length > 0;
  }

  /** What is known of a burst beyond its messages. `events` are in time order. */
  describe(cause: string | undefined, events: LogEvent[], ongoing: boolean): MemberFacts {
    if (cause === 'unreachable') return this.#unreachable(events, ongoing);
    if (cause === 'peer') return this.#lostPeers(events);
    return cause === 'leader-changed' ? this.#election(events) : {};
  }

  /** The apiserver could not connect to some members. */
  #unreachable(events: LogEvent[], ongoing: boolean): MemberFacts {
    const { size } = this.#cluster;
    const down = this.#namesIn(events, memberKeyOf);
    const endpoints = this.#cluster.endpointsOf(events[0]);
    // kubeadm gives each apiserver only the member on its own host, so that one is all of etcd to it.
    const isOnlyEndpoint =
      endpoints === 1 || (!endpoints && events.some((event) => LOOPBACK.test(memberKeyOf(event) ?? '')));
    if (size < 2 || down.length === 0 || isOnlyEndpoint) return {};
    const span = spanOf(events);
    const lost = `${membersNamed(down)} could not be reached${lasting(span)}`;
    const isLeaderless = this.#near('leaderless', span).length > 0;
    if (down.length >= size / 2)
      return isLeaderless
        ? {
            title: `etcd lost its quorum: ${lost}`,
            why: `More than an election: ${down.length} of its ${size} members did not answer, and the rest had no leader.`,
          }
        : {
            title: `etcd ${lost}`,
            why: `${down.length} of its ${size} members did not answer the apiserver. Either etcd lost its quorum, or the apiserver was cut off from it; the members' own logs would settle it.`,
          };
    if (isLeaderless) return { title: `etcd ${lost}, and the others had no leader` };
    const fate = down.length === 1 ? this.#fateOf(down[0], span) : undefined;
    const isPlanned = fate === 'was shut down' && !ongoing && span.end - span.start < PLANNED_MS;
    return {
      title: `etcd ${membersNamed(down)} ${fate ? `${fate}, and was gone` : 'could not be reached'}${lasting(span)}`,
      why: `Not etcd as a whole: only ${down.length} of its ${size} members refused the apiserver, and none reported a lost quorum.`,
      severity: isPlanned ? 'info' : endpoints ? 'warning' : undefined,
      subject: down.length === 1 ? { type: 'etcd-member', name: down[0] } : undefined,
    };
  }

  /** Members could not reach others. One that is cut off blames all the rest, while they all blame it. */
  #lostPeers(events: LogEvent[]): MemberFacts {
    const peersIn = (some: LogEvent[]): string[] => this.#namesIn(some, memberKeyOf);
    const views = [...groupBy(events, ({ writer }) => writer).values()].map(peersIn).filter(({ length }) => length > 0);
    const [wide, narrow] = [views.filter(({ length }) => length > 1), views.filter(({ length }) => length === 1)];
    const blamed = agreedValue(narrow.flat());
    const span = spanOf(events);
    if (blamed && wide.length === 1 && !wide[0].includes(blamed))
      return {
        title: `etcd member ${blamed} was cut off from the others${lasting(span)}`,
        why: `${blamed}, and not its peers: it went on running and lost contact with all of them, while they lost only ${blamed}.`,
        subject: { type: 'etcd-member', name: blamed },
      };
    const lost = peersIn(events);
    if (lost.length > 1)
      return {
        title: `etcd cannot reach its peers ${listOf(lost, 5)}${lasting(span)}`,
        why: lost.every((name) => this.#fateOf(name, span))
          ? 'Those members, and not the one that reports them: their own logs show that they were not running.'
          : 'Either those members were down, or the one that reports them was cut off. Their own logs would settle it.',
      };
    return lost.length === 1 ? { subject: { type: 'etcd-member', name: lost[0] } } : {};
  }

  #election(events: LogEvent[]): MemberFacts {
    const span = spanOf(events);
    const leaders = this.#namesIn(events, ({ match }) => match.values.leader);
    // Without a quorum even a healthy leader steps down.
    if (leaders.length !== 1 || this.#near('leaderless', span).length > 0) return {};
    const after = [...events, ...this.#near('elected', span).filter(({ start }) => start >= span.start)];
    const successor = agreedValue(this.#namesIn(after, ({ match }) => match.values.successor));
    const subject = { type: 'etcd-member', name: leaders[0] } as const;
    if (this.#near('handovers', { start: span.start, end: span.start }).length > 0)
      return {
        title: `etcd's leader ${leaders[0]} handed over${successor ? ` to ${successor}` : ''}`,
        why: 'A planned handover, and not a failure: the old leader itself asked for the election.',
        severity: 'info',
        subject,
      };
    return {
      title: `etcd lost its leader ${leaders[0]}${successor ? ` and elected ${successor === leaders[0] ? 'it again' : successor}` : ''}`,
      why:
        successor &&
        'An election, and not a handover or a lost quorum: the leader gave no notice, and a majority chose a leader at once.',
      subject,
    };
  }

  /** What a member's own log shows of its absence. */
  #fateOf(name: string, span: Interval): 'was shut down' | 'died' | undefined {
    const isOwn = (event: LogEvent): boolean => this.#cluster.writerOf(event) === name;
    if (this.#near('stops', { start: span.start, end: span.start }).some(isOwn)) return 'was shut down';
    return this.#near('starts', span).some(isOwn) ? 'died' : undefined;
  }

  #near(which: Marks, { start, end }: Interval): LogEvent[] {
    return this.#index[which].touching(start - ELECTION_MS, end + ELECTION_MS);
  }

  #namesIn(events: LogEvent[], keyOf: (event: LogEvent) => string | undefined): string[] {
    const keys = [...new Set(events.map(keyOf))].filter((key) => key !== undefined);
    return [...new Set(keys.map((key) => this.#cluster.nameOf(key)))].sort();
  }
}

/** Peers report a member's id, and the apiserver its address. */
function memberKeyOf({ match }: LogEvent): string | undefined {
  return match.entry?.cause === 'unreachable' ? match.error?.target : match.values.member;
}

function membersNamed(names: string[]): string {
  return `${names.length === 1 ? 'member' : 'members'} ${listOf(names, 5)}`;
}

function lasting({ start, end }: Interval): string {
  return end - start >= 1000 ? ` for ${formatDuration(end - start)}` : '';
}
