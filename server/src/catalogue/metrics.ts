// The PromQL queries that confirm or refute the blame for a delay. Each purpose says which result does which.
import type { Check } from './advice';

function slowest(histogram: string, by: string): string {
  return `histogram_quantile(0.99, sum by (le, ${by}) (rate(${histogram}_bucket[5m])))`;
}

export const ETCD_SYNC_TIME: Check = {
  purpose:
    "In Prometheus, graph etcd's disk syncs at that time. A rise far above 10 ms confirms the disk, and a gap a member that stood still. A flat line points to CPU, the network or the apiserver.",
  query: slowest('etcd_disk_wal_fsync_duration_seconds', 'instance'),
};
export const APISERVER_SCRAPES: Check = {
  purpose:
    'In Prometheus, graph how long each control plane process took to answer its scrapes. A spike or a gap for the apiserver alone confirms this; one for etcd points there. A pause between two scrapes does not show.',
  query: 'scrape_duration_seconds{job=~".*(apiserver|etcd).*"}',
};
export const APISERVER_THROTTLING: Check = {
  purpose:
    "In Prometheus, graph the share of time in which the apiserver's CPU limit held it back. A rise at that time confirms this. No data means that it has no limit.",
  query:
    'rate(container_cpu_cfs_throttled_periods_total{container="kube-apiserver"}[5m]) / rate(container_cpu_cfs_periods_total{container="kube-apiserver"}[5m])',
};
export const WEBHOOK_TIME: Check = {
  purpose:
    'In Prometheus, graph the time of each admission webhook. One that rises alone is the culprit. If all rise together, look at the apiserver or its network.',
  query: slowest('apiserver_admission_webhook_admission_duration_seconds', 'name, type'),
};
export const CONVERSION_TIME: Check = {
  purpose: 'In Prometheus, graph the time of conversions for each custom resource. A rise for this one confirms this.',
  query: slowest('apiserver_crd_conversion_webhook_duration_seconds', 'crd_name'),
};
export const RESPONSE_SIZES: Check = {
  purpose:
    'In Prometheus, graph the bytes that lists return, by resource. A rise confirms large answers. Without one, the client read slowly or a selector discarded most objects.',
  query: 'sum by (resource) (rate(apiserver_response_sizes_sum{verb="LIST"}[5m]))',
};
export const OBJECTS_FETCHED: Check = {
  purpose:
    'In Prometheus, graph how many objects lists read from etcd, by resource. A rise for this resource confirms this.',
  query: 'sum by (resource) (rate(apiserver_storage_list_fetched_objects_total[5m]))',
};
export const QUEUE_LENGTHS: Check = {
  purpose:
    'In Prometheus, graph the requests that each flow schema queued. One that rises alone confirms a flood. If all rise together, something holds their seats.',
  query: 'sum by (priority_level, flow_schema) (apiserver_flowcontrol_current_inqueue_requests)',
};
export const RATE_LIMITER_TIME: Check = {
  purpose: "In Prometheus, graph the wait in each client's own rate limiter. A rise for this program confirms this.",
  query: slowest('rest_client_rate_limiter_duration_seconds', 'job'),
};
export const FILTER_TIME: Check = {
  purpose:
    'In Prometheus, graph the time that requests spend before their handler. A rise for authentication or authorization confirms that step.',
  query: slowest('apiserver_request_filter_duration_seconds', 'filter'),
};
export const STORAGE_TIME: Check = {
  purpose: "In Prometheus, graph the apiserver's calls to etcd. If they stay flat at that time, it was not etcd.",
  query: slowest('etcd_request_duration_seconds', 'operation'),
};
