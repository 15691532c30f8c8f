import { INCIDENT_KINDS, KINDS, type IncidentKind } from './kinds';
import type { TopicMessage } from './message';
import { ADD_ONS } from './topics/addOns';
import { AGGREGATION } from './topics/aggregation';
import { APISERVER } from './topics/apiserver';
import { AUTH } from './topics/auth';
import { CHATTER } from './topics/chatter';
import { CONTROLLERS } from './topics/controllers';
import { CRASHES } from './topics/crashes';
import { ETCD_CLIENT } from './topics/etcdClient';
import { ETCD_CLUSTER } from './topics/etcdCluster';
import { ETCD_SERVER } from './topics/etcdServer';
import { KUBELET } from './topics/kubelet';
import { LEADER_ELECTION } from './topics/leases';
import { MARKERS } from './topics/markers';
import { WATCHES } from './topics/watches';
import { WRAPPERS } from './topics/wrappers';

export interface CatalogueEntry extends Omit<TopicMessage, 'kind'> {
  /** The kind of incident that the message is evidence of. */
  kind?: IncidentKind;
}

const TOPICS = [
  ADD_ONS,
  AGGREGATION,
  APISERVER,
  AUTH,
  CHATTER,
  CONTROLLERS,
  CRASHES,
  ETCD_CLIENT,
  ETCD_CLUSTER,
  ETCD_SERVER,
  KUBELET,
  LEADER_ELECTION,
  MARKERS,
  WATCHES,
  WRAPPERS,
];

/** Every known message. The order has no meaning. */
export const ENTRIES: readonly CatalogueEntry[] = [
  ...INCIDENT_KINDS.flatMap((kind) => (KINDS[kind].messages ?? []).map((message) => ({ ...message, kind }))),
  ...TOPICS.flat(),
].map(withEveryKey);

export function isAlwaysRoutine(entry: CatalogueEntry): boolean {
  return entry.harm === 'none' && !entry.kind;
}

/** Gives all entries the same keys in the same order, so that V8 reads them quickly in the loops over records. */
function withEveryKey(entry: CatalogueEntry): CatalogueEntry {
  const { id, title, headline, effect, files, pattern, quotable, general, exclusive, overrides, atInfo, harm } = entry;
  const { lastsAfterMs, routineAt, startUpMs, routineForMs, kind, cause, tags, marker, component } = entry;
  const { meaning, harmless, causes, checks, link, sample, nearMiss } = entry;
  return {
    id,
    title,
    headline,
    effect,
    files,
    pattern,
    quotable,
    general,
    exclusive,
    overrides,
    atInfo,
    harm,
    lastsAfterMs,
    routineAt,
    startUpMs,
    routineForMs,
    kind,
    cause,
    tags,
    marker,
    component,
    meaning,
    harmless,
    causes,
    checks,
    link,
    sample,
    nearMiss,
  } satisfies Record<keyof CatalogueEntry, unknown>;
}
