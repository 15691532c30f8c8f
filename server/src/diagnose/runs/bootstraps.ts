// The lines that are written only once in a cluster's life, when its store is still empty.
import type { Marker } from '../../catalogue/message';
import type { MessageMatch } from '../../observe/observations';
import type { ObservedLog } from '../../observe/observedLog';
import type { Interval } from '../../util/intervals';
import type { Duplicates } from '../duplicates/duplicates';
import type { Clocks } from '../evidence/clocks';

/** A log that shows a cluster being created. The interval is the period of the whole log. */
export interface Bootstrap extends Interval {
  source: number;
  time: number;
  /** The id of the etcd member. Undefined in an apiserver's log. */
  member: string | undefined;
}

/** The logs on one clock, before their runs are known. */
export interface TimedLogs {
  logs: readonly ObservedLog[];
  duplicates: Duplicates;
  clocks: Clocks;
  periods: Interval[];
}

/** A log's first bootstrap by an apiserver, or else that of an etcd cluster with a single member. */
export function bootstrapIn(source: number, { logs, clocks, periods }: TimedLogs): Bootstrap | undefined {
  const log = logs[source];
  const firstOf = (marker: Marker): Bootstrap | undefined => {
    const n = log.matches.findIndex(({ kind }) => kind === marker);
    const time = n < 0 ? NaN : clocks[source](log.time(log.matchedRecords[n]));
    return Number.isNaN(time) ? undefined : { ...periods[source], source, time, member: log.matches[n].values.id };
  };
  const ofApiserver = firstOf('cluster-created');
  if (ofApiserver) return ofApiserver;
  const ofEtcd = firstOf('etcd-member-created');
  // One of several members may lose its data while its cluster goes on.
  return ofEtcd && isOnlyMember(ofEtcd.member, log.matches) ? ofEtcd : undefined;
}

function isOnlyMember(id: string | undefined, matches: readonly MessageMatch[]): boolean {
  const listed = matches.filter(({ kind, values }) => kind === 'etcd-member' && values.peerUrl);
  return listed.length > 0 && listed.every(({ values }) => values.id === id);
}
