// One short log for each common fault of a node, a client, an operator or etcd.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { explain } from '../../server/src';
import { investigate } from './support';

const excerpt = (name) => fs.readFileSync(new URL(`../fixtures/excerpts/${name}.log`, import.meta.url), 'utf8');

it.each([
  ['apiserver-client-cert-expired', 'auth-failure cert-expired', undefined, 'certificate has expired'],
  ['apiserver-etcd-untrusted-cert', 'etcd-error unreachable', 'etcd', 'is not trusted'],
  ['apiserver-post-start-hook', 'not-ready', 'kube-apiserver', 'informer-sync'],
  ['cache-never-initializes', 'not-ready', undefined, 'v1.Secret'],
  ['cert-manager-self-check', 'reconcile-failed', 'Challenge shop/shop-tls-1-100-200', '404'],
  ['client-cannot-reach-apiserver', 'apiserver-unreachable unreachable', '10.96.0.1:443', 'cannot reach the apiserver'],
  [
    'cloud-iam-denied',
    'auth-failure cloud-forbidden',
    'arn:aws:sts::111122223333:assumed-role/demo-nodes',
    'autoscaling:Describe',
  ],
  ['command-failed', 'process-exit not-found', 'kube-apiserver', 'encryption configuration'],
  ['coredns-loop', 'process-exit dns-loop', undefined, 'forwarding loop'],
  ['csi-sidecar-cannot-reach-driver', 'not-ready', 'csi-attacher', '/csi/csi.sock'],
  ['endpoints-flapping', 'not-ready', undefined, 'flapping'],
  ['etcd-cluster-id-mismatch', 'etcd-error cluster-id', 'etcd', 'cluster ids differ'],
  ['etcd-no-quorum', 'etcd-error no-leader', 'etcd', 'no quorum'],
  ['etcd-override-unhealthy', 'etcd-error unhealthy', 'etcd', 'health check'],
  ['etcd-peer-down-no-quorum', 'etcd-error peer', '5555eeee6666ffff', '198.51.100.12:2380'],
  ['etcd-snapdb', 'etcd-error data', 'etcd', 'snapshot file'],
  ['informer-api-missing', 'api-missing', 'v1beta1.PodDisruptionBudget', 'not served'],
  ['ingress-ignored-no-class', 'reconcile-failed', 'Ingress shop/storefront', 'IngressClass'],
  ['inotify-exhausted', 'node-unhealthy pressure', undefined, 'inotify limit'],
  ['k3s-kine-slow-sql', 'etcd-error overloaded', 'etcd', 'database is locked'],
  ['kcm-discovery-names-api', 'apiservice-unavailable', 'v1beta1.external.metrics.k8s.io', 'unavailable'],
  ['kcm-node-not-ready', 'node-unhealthy not-ready', 'cedar', 'NotReady'],
  ['kube-proxy-iptables-fails', 'node-unhealthy proxy', 'kube-proxy', 'missing kernel module'],
  ['kubeadm-preflight-cri-disabled', 'process-exit', undefined, '[ERROR CRI]'],
  ['kubelet-cni-plugin-fails', 'pod-failed sandbox', 'shop/cart-6d5f7c9b8-q2w3e', 'flannel/subnet.env'],
  ['kubelet-cni-tail', 'node-unhealthy network', 'kubelet', 'no CNI configuration'],
  ['kubelet-crashloop', 'pod-failed crash-loop', 'kube-system/kube-apiserver-birch', 'crash loop'],
  ['kubelet-eviction-disk', 'node-unhealthy pressure', undefined, 'ephemeral-storage'],
  ['kubelet-exits-cgroup-driver', 'process-exit cgroup', 'kubelet', 'cgroupfs'],
  ['kubelet-exits-runtime-down', 'process-exit runtime', 'kubelet', 'containerd.sock'],
  ['kubelet-exits-swap', 'process-exit swap', 'kubelet', 'swap is on'],
  ['kubelet-exits-unknown-flag', 'process-exit flag', 'kubelet', '--pod-infra-container-image'],
  ['kubelet-grpc-too-large', 'node-unhealthy runtime', undefined, 'message larger than max'],
  ['kubelet-nfs-helper-missing', 'pod-failed volume', 'gallery-0', 'helper program'],
  ['kubelet-own-cert-expired', 'auth-failure own-cert-expired', 'kubelet', '2025-08-11'],
  ['kubelet-pause-image-behind-node-not-found', 'node-unhealthy runtime', 'birch', 'pause:3.8'],
  ['metrics-server-kubelet-cert', 'auth-failure cert-wrong-name', undefined, '198.51.100.21:10250'],
  ['minikube-exits', 'process-exit forbidden', undefined, 'permission denied'],
  ['minikube-startup-blip-outranks-image-pull', 'pod-failed image-pull', 'default/cart-6d5f-q2w3e', 'access denied'],
  ['node-lease-one-outage', 'leader-election renew', undefined, '12 times'],
  ['rke2-bad-config', 'process-exit', 'rke2', 'yaml: line 7'],
  ['sandbox-stop-runtime-timeout', 'node-unhealthy runtime', 'kubelet', 'StopPodSandbox'],
  ['scheduler-no-fit', 'pod-failed unschedulable', 'shop/render-7f9c-aa1bb', 'Insufficient memory'],
  ['watch-lost-at-info', 'apiserver-unreachable connection-reset', undefined, 'watch connections'],
  ['windows-kubelet-os-mismatch', 'pod-failed config', 'shop/iis-5c7d9f-zx8cv', 'operating system'],
  ['zap-console-operator', 'reconcile-failed connection-refused', 'Widget shop/blue-widget', 'ledger.shop.svc:8080'],
])('%s leads with %s', async (name, kindAndCause, subject, words) => {
  const investigation = await investigate(excerpt(name));
  const { lead, text } = investigation.verdict;
  expect([[lead.kind, lead.cause].join(' ').trim(), lead.subject?.name]).toEqual([kindAndCause, subject]);
  expect(text).toContain(words);
  expect(explain(investigation, lead.best, 'test.log').checks).not.toEqual([]);
});

it.each(['etcd-debug-request-stats', 'minikube-orderly-stop-is-no-outage', 'operator-orderly-stop'])(
  '%s has no incident',
  async (name) => {
    expect((await investigate(excerpt(name))).incidents).toEqual([]);
  },
);

it.each([
  ['kubelet-grpc-too-large', 'etcd'],
  ['sandbox-stop-runtime-timeout', 'CNI'],
  ['inotify-exhausted', 'disk is full'],
])('%s is not blamed on "%s"', async (name, words) => {
  const { incidents } = await investigate(excerpt(name));
  expect(incidents.map(({ title }) => title).join()).not.toContain(words);
});

it('knows a message that has no-break spaces, as one copied from a web page does', async () => {
  const { incidents } = await investigate(
    excerpt('coredns-loop').replaceAll('] plugin/loop: ', ']\u00a0plugin/loop:\u00a0'),
  );
  expect(incidents).toMatchObject([{ kind: 'process-exit', cause: 'dns-loop' }]);
});

it('does not call an apiserver that is flapping not ready', async () => {
  const flapping = await investigate(excerpt('endpoints-flapping'));
  expect(flapping.verdict.short).toMatch(/^a flapping apiserver/i);
  expect(explain(flapping, flapping.incidents[0].best, 'file:///a.log').matters).toContain('leaving and rejoining');
});
