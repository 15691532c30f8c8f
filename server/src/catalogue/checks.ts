import type { Check } from './advice';

const ETCD_PKI = '/etc/kubernetes/pki/etcd';

/** A check with etcdctl, which needs a client certificate. These are the files that kubeadm makes for that. */
export function etcdctl(purpose: string, command: string): Check {
  return {
    purpose: `On an etcd host, ${purpose} The certificate paths are kubeadm's.`,
    command: `etcdctl ${command} --cacert ${ETCD_PKI}/ca.crt --cert ${ETCD_PKI}/healthcheck-client.crt --key ${ETCD_PKI}/healthcheck-client.key`,
  };
}

/** A check that reads a journal for the time of the incident, or else its end. */
export function journal(purpose: string, filter: string): Check {
  return {
    purpose,
    command: `journalctl ${filter} --since {journalSince} --until {journalUntil} --no-pager`,
    fallbacks: [`journalctl ${filter} -n 200 --no-pager`],
  };
}

export const ETCD_STATUS = etcdctl(
  'see which members answer, which one leads and how large the database is.',
  'endpoint status --cluster -w table',
);
export const ETCD_ALARMS = etcdctl('see whether etcd has raised an alarm.', 'alarm list');
export const ETCD_LOG: Check = {
  purpose: "Look in etcd's log at the same time for slow syncs, elections and restarts.",
  command: 'kubectl -n kube-system logs -l component=etcd --prefix --since-time={since} --tail=-1 --limit-bytes=500000',
  fallbacks: ['kubectl -n kube-system logs -l component=etcd --prefix --tail=500'],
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
export const WEBHOOK_LOG: Check = {
  purpose: "Read the webhook's own log for the same time.",
  command: 'kubectl -n {namespace} logs service/{service} --since-time={since} --limit-bytes=500000',
  fallbacks: ['kubectl -n {namespace} logs service/{service} --tail=200'],
};
export const CONVERSION_SERVICES: Check = {
  purpose: 'Find the Service that converts this custom resource.',
  command:
    'kubectl get crd -o custom-columns=NAME:.metadata.name,SERVICE:.spec.conversion.webhook.clientConfig.service',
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
export const RUNTIME_LOG = journal(
  "On the node, read the container runtime's own log.",
  '-u containerd -u crio -u cri-docker',
);
export const KUBELET_LOG = journal("On the node, read the kubelet's log.", '-u kubelet');
export const DAEMON_SETS: Check = {
  purpose: "See whether the network add-on's pods run on every node.",
  command: 'kubectl get daemonsets --all-namespaces',
};
export const CERTIFICATE_DATES: Check = {
  purpose: 'On a kubeadm control plane, see when each certificate expires.',
  command: 'kubeadm certs check-expiration',
};
export const APISERVER_USAGE: Check = {
  purpose: "Look at the apiserver's CPU and memory.",
  command: 'kubectl -n kube-system top pods -l component=kube-apiserver',
};
export const KERNEL_LOG = journal(
  "On the host, look in the kernel's log for memory pressure, hung tasks and jumps of the clock.",
  '-k',
);
export const CLIENT_POD: Check = {
  purpose: "Find the client's pod by its address. If several share the address, it is their node's.",
  command: 'kubectl get pods --all-namespaces -o wide --field-selector status.podIP={address}',
  fallbacks: ['kubectl get pods --all-namespaces -o wide'],
};
export const AUTH_WEBHOOK_ADDRESS: Check = {
  purpose: "Find the webhook's address. It is in a file on the control plane host, which the apiserver's flags name.",
  command: "kubectl config view --kubeconfig={webhookFile} -o 'jsonpath={.clusters[*].cluster.server}'",
  fallbacks: ["kubectl -n kube-system get pods -l component=kube-apiserver -o yaml | grep -E 'auth.*-config'"],
};
