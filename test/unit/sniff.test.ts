import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { looksLikeExport, looksLikeKubernetesLog, SNIFF_LENGTH } from '../../client/src/detection/sniff';
import { RESHAPED } from './forms';
import { exported, run } from './support';

const KLOG = 'I1225 08:54:05.015193   30577 server.go:148] Version: v1.28.13';
const JSON_RECORD = '{"ts":1798189057901.655,"caller":"flag/flags.go:64","msg":"FLAG: --v=\\"2\\"","v":1}';
const ZAP = '2026-12-25T08:54:05Z\tERROR\tfailed';
const LOGRUS = 'time="2026-12-25T08:54:05Z" level=info msg=';

describe('looksLikeKubernetesLog', () => {
  it.each([
    ['one record', KLOG],
    ['a CRI prefix', `2026-12-25T08:54:05.015Z stderr F ${KLOG}`],
    ['a journal prefix', `Dec 25 08:54:05 node kubelet[12]: ${KLOG}`],
    ['a flattened log', `${KLOG} ${KLOG}`.replace(/ +/g, ' ')],
    ['Docker JSON', JSON.stringify({ log: `${KLOG}\n`, stream: 'stderr' })],
    ['Kubernetes JSON', JSON_RECORD],
    ['escaped Kubernetes JSON', JSON.stringify({ log: JSON_RECORD })],
    ['etcd JSON', '{"level":"warn","ts":"2026-12-25T08:54:03Z","caller":"wal/wal.go:805","msg":"slow fdatasync"}'],
    ['old etcd text', '2020-01-02 03:04:05.678901 W | etcdserver: read-only range request took too long'],
    ['bare Trace lines', 'Trace[12]: [1.2s] [1.2s] END'],
    ['an audit event', '{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata"}'],
    ['glog from C++', 'I1225 08:54:05.015193 30577 main.cc:12] started'],
    ['glog with the year', 'I20261225 08:54:05.015193 30577 main.cpp:12] started'],
    ['records after 100 KB of a script', `${`+ ${'x'.repeat(200)}\n`.repeat(500)}${`${KLOG}\n`.repeat(200)}`],
    ['a record with a long value', `${KLOG}\n${'\tmore\n'.repeat(50)}`],
    ['records after a long preamble', `${'preamble\n'.repeat(100)}${`${KLOG}\n`.repeat(12)}`],
    ['an operator', `${ZAP}\t{"reconcileID": "1"}\n${'sigs.k8s.io/a.F\n\t/a.go:1\n'.repeat(5)}`],
    ['an operator in JSON', '{"level":"error","ts":"2026-12-25T08:54:03Z","msg":"failed","controllerKind":"Widget"}'],
    ['containerd', `${LOGRUS}"RunPodSandbox for web failed"`],
    ['a k3s journal', `Dec 25 08:54:05 node k3s[12]: ${LOGRUS}"Starting"`],
    ['CoreDNS', '.:53\n[INFO] plugin/reload: Running configuration\nCoreDNS-1.11.3'],
    ['kubeadm', '[init] Using Kubernetes version: v1.29.8\n[preflight] Running pre-flight checks'],
    ['a cluster dump', '{\n    "kind": "NodeList",\n    "items": []\n}'],
    ['minikube logs', `==> Audit <==\n${'| start |\n'.repeat(50)}==> Last Start <==\n`],
  ])('accepts %s', (_name, text) => {
    expect(looksLikeKubernetesLog(text)).toBe(true);
  });

  it.each([
    ['nothing', ''],
    ['an access log', '127.0.0.1 - - [25/Dec/2026:08:54:05 +0000] "GET / HTTP/1.1" 200 12'],
    ['another zap log', '{"level":"info","ts":1798189057.9,"caller":"shop/cart.go:12","msg":"paid"}'],
    ["a web shop's zap console log", `${ZAP}\t{"cart": 7}\n`.repeat(20)],
    ["a web shop's logrus log", `${LOGRUS}"paid" cart=7\n`.repeat(20)],
    ["another program's plugins", '[INFO] plugin/payments: loaded\n[init] Starting the shop'],
    ['the output of tail', '==> a.log <==\none\n==> b.log <==\ntwo'],
    ['notes that quote an operator', `Monday\nWe saw:\n${ZAP}\t{"reconcileID": "1"}\nAsk the team.\nThen restart.`],
    ['notes that quote a record', `Monday\nWe saw this:\n${KLOG}\nAsk the platform team.\nThen restart.`],
    ['records beyond the sniffed start', `${'x'.repeat(SNIFF_LENGTH)}\n${KLOG}`],
  ])('rejects %s', (_name, text) => {
    expect(looksLikeKubernetesLog(text)).toBe(false);
  });
});

describe('looksLikeExport', () => {
  it.each(fs.readdirSync('test/fixtures/exports').filter((name) => name !== 'plain.log'))('accepts %s', (name) => {
    expect(looksLikeExport(exported(name))).toBe(true);
  });

  it.each([run('json'), run('audited', 'audit')])('accepts JSON records that jq has printed', (text) => {
    expect(looksLikeExport(RESHAPED.jq(text))).toBe(true);
  });

  it.each([run('slow-disk', 'etcd'), run('audited', 'audit')])('accepts JSON records as YAML', (text) => {
    expect(looksLikeExport(RESHAPED['payloads as YAML'](text))).toBe(true);
  });

  it.each([
    ['settings', '{\n  "time": 5,\n  "message": "hello"\n}'],
    ["a web shop's export", `timestamp,message\n${'2026-12-25T08:54:05Z,paid\n'.repeat(20)}`],
    ['a manifest', `apiVersion: v1\nkind: ConfigMap\ndata:\n  time: now\n  log: |\n    ${KLOG}\n    ${KLOG}\n`],
    ['a pod', JSON.stringify({ apiVersion: 'v1', time: 1, message: `${KLOG}\n${KLOG}` }, null, 4)],
    ['notes', `At that time we saw:\n${KLOG}\n${KLOG}\n`],
  ])('rejects %s', (_name, text) => {
    expect(looksLikeExport(text)).toBe(false);
  });
});
