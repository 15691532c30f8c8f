import type { Check } from './advice';

export const ETCD_STATUS: Check = {
  purpose: 'See which etcd members answer, which one leads and how large the database is.',
  command: 'etcdctl endpoint status --cluster -w table',
};
export const ETCD_ALARMS: Check = { purpose: 'See whether etcd has raised an alarm.', command: 'etcdctl alarm list' };
export const ETCD_LOG: Check = {
  purpose: "Look in etcd's log at the same time for slow syncs, elections and restarts.",
  command: 'kubectl -n kube-system logs -l component=etcd --tail=500 --prefix',
};
export const ETCD_DISK: Check = {
  purpose: "On the etcd host, look for high write latency on the data directory's disk.",
  command: 'iostat -x 1 5',
};
export const READYZ: Check = {
  purpose: "See which of the apiserver's health checks fail now.",
  command: "kubectl get --raw '/readyz?verbose'",
};
export const CONTROL_PLANE_PODS: Check = {
  purpose: 'See which control plane pods have restarted, and when.',
  command: 'kubectl -n kube-system get pods -l tier=control-plane -o wide',
};
export const WEBHOOK_CONFIGURATIONS: Check = {
  purpose: 'Find the configuration that registers the webhook, and read its rules, failurePolicy and timeoutSeconds.',
  command: 'kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml',
};
export const API_SERVICES: Check = {
  purpose: 'See which aggregated APIs are not available, and why.',
  command: 'kubectl get apiservices',
};
export const PRIORITY_LEVELS: Check = {
  purpose: 'See which priority levels are queueing or rejecting requests.',
  command: 'kubectl get --raw /debug/api_priority_and_fairness/dump_priority_levels',
};
export const LEASES: Check = {
  purpose: 'See who holds each lease now.',
  command: 'kubectl get leases --all-namespaces',
};
export const NODES: Check = { purpose: 'See which nodes are not ready.', command: 'kubectl get nodes -o wide' };
export const WARNING_EVENTS: Check = {
  purpose: 'Read the recent warning events.',
  command: 'kubectl get events --all-namespaces --field-selector type=Warning --sort-by=.lastTimestamp',
};
export const WHAT_WAS_SLOW: Check = {
  purpose: 'Read the slow traces and errors of the same seconds: they name what the request was waiting for.',
};
export const DESCRIBE_POD: Check = {
  purpose: "Read the pod's state, last exit code and events.",
  command: 'kubectl -n {namespace} describe pod {pod}',
};
export const DESCRIBE_NODE: Check = {
  purpose: "Read the node's conditions and events.",
  command: 'kubectl describe node {node}',
};
export const RUNTIME_ANSWERS: Check = {
  purpose: 'On the node, see whether the runtime answers.',
  command: 'crictl ps -a',
};
export const RUNTIME_LOG: Check = {
  purpose: "On the node, read the container runtime's own log.",
  command: 'journalctl -u containerd -u crio -u cri-docker -n 200 --no-pager',
};
export const DAEMON_SETS: Check = {
  purpose: "See whether the network add-on's pods run on every node.",
  command: 'kubectl get daemonsets --all-namespaces',
};
export const CERTIFICATE_DATES: Check = {
  purpose: 'On a kubeadm control plane, see when each certificate expires.',
  command: 'kubeadm certs check-expiration',
};
