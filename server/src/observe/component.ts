import { sourceFile } from '../catalogue/matcher';
import type { Log } from '../log/log';

/** Source files that only one component logs from. */
const TELLTALES: Record<string, string[]> = {
  'kube-apiserver': [
    'genericapiserver.go',
    'dispatcher.go',
    'cacher.go',
    'writers.go',
    'alloc.go',
    'available_controller.go',
    'storage_rbac.go',
    'handler_discovery.go',
    'apf_controller.go',
    'finisher.go',
    'timeout.go',
    'cidrallocator.go',
    'repairip.go',
  ],
  'kube-controller-manager': [
    'controllermanager.go',
    'replica_set.go',
    'garbagecollector.go',
    'node_lifecycle_controller.go',
  ],
  'kube-scheduler': ['schedule_one.go', 'scheduler.go', 'configfile.go'],
  kubelet: ['kubelet.go', 'pod_workers.go', 'kuberuntime_manager.go', 'reconciler_common.go', 'prober.go'],
  'kube-proxy': ['proxier.go', 'server_others.go', 'conntrack.go'],
  etcd: ['raft.go', 'etcd.go', 'kvstore_compaction.go', 'v3_server.go', 'wal.go'],
};

/** The components that wrote a log, going by its source files. `announced` are those whose start it shows. */
export function componentsOf(log: Log, announced: string[]): string[] {
  const sites = log.index.sitesInUse();
  const files = new Set(sites.map(sourceFile));
  const found = Object.keys(TELLTALES).filter((name) => TELLTALES[name].some((file) => files.has(file)));
  const formats = new Set(Array.from({ length: Math.min(log.count, 50) }, (_, record) => log.format(record)));
  if (formats.has('capnslog') || sites.some((site) => site.startsWith('etcdserver/'))) found.push('etcd');
  if (formats.has('audit')) found.push('audit');
  return [...new Set([...found, ...announced])];
}
