/** How many characters are examined to detect a log. It is large because a start-up script's output may come first. */
export const SNIFF_LENGTH = 256 * 1024;

// A quote, which a wrapper such as Docker's JSON log may have escaped.
const QUOTE = String.raw`\\{0,3}"`;
const key = (name: string): string => `${QUOTE}${name}${QUOTE}: ?`;
const ETCD_PACKAGES = 'etcdserver|etcdmain|embed|rafthttp|mvcc|wal|v3rpc|v3compactor|membership|traceutil|txn|raft';

// Patterns that identify a record. They are unanchored, to match after any prefix and in a log that lost its line
// breaks.
const RECORD_PATTERNS = [
  // A klog header. C++ programs write the same header, and newer ones add the year.
  String.raw`[IWEF](?:20\d\d)?[01]\d[0-3]\d \d\d:\d\d:\d\d\.\d{3,9}\s{1,12}\d{1,10} [\w./@-]{1,200}\.(?:go|cc|cpp):\d{1,6}\]`,
  String.raw`Trace\[\d{1,20}\]: `,
  // Kubernetes JSON. Other programs that log through zap put "level" before "ts".
  String.raw`\{\s{0,12}(?:${key('logger')}${QUOTE}[^"]{0,100}",\s{0,12})?${key('ts')}[\d.]{10,24},\s{0,12}${key('(?:logger|caller|msg|v)')}`,
  String.raw`${key('caller')}${QUOTE}(?:${ETCD_PACKAGES})[/@][\w./@-]{1,100}\.go:`,
  // etcd up to 3.4.
  String.raw`\d\d:\d\d:\d\d\.\d{6} [CEWNID] \| (?:${ETCD_PACKAGES})[:/]`,
  String.raw`${key('apiVersion')}${QUOTE}audit\.k8s\.io/v1\w{0,8}${QUOTE},\s{0,12}${key('level')}`,
];
const ANY_RECORD = new RegExp(RECORD_PATTERNS.join('|'), 'g');

// Records in formats that other applications write too. They count only in a text that has a mark of Kubernetes.
const SHARED_RECORD = new RegExp(
  [
    // zap, as console text and as JSON.
    String.raw`(?:\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-]\d\d:?\d\d)|\de\+09)(?:\s{1,8}|\\t)(?:DEBUG|INFO|WARN|ERROR|info|warn|error)(?:\s|\\t)`,
    String.raw`${key('(?:level|severity)')}${QUOTE}[A-Za-z]{4,7}${QUOTE}`,
    // logfmt, logrus on a terminal, and Calico.
    String.raw`\blevel=[A-Za-z]{4,7} (?:msg|ts|caller|source)=`,
    String.raw`\b(?:DEBU|INFO|WARN|ERRO|FATA)\[\d{4}`,
    // CoreDNS, Calico and kubeadm.
    String.raw`\[(?:INFO|WARNING|ERROR|FATAL)[\] ]`,
    String.raw`^\[[a-z][a-z/-]{2,30}\] [A-Z]|error execution phase |Exiting due to `,
    String.raw` systemd\[1\]: `,
  ].join('|'),
  'gm',
);
const KUBERNETES_MARK = new RegExp(
  [
    key('(?:reconcileID|controllerKind)'),
    String.raw`sigs\.k8s\.io/controller-runtime|\scontroller-runtime\.[a-z]`,
    String.raw`\bio\.containerd\.(?:grpc|cri)\.v1|\b(?:Run|Stop)PodSandbox\b`,
    String.raw` (?:k3s|rke2|kubelet|crio)\[\d{1,10}\]: |: (?:kubelet|k3s|rke2-server|rke2-agent)\.service: `,
    String.raw`\[(?:INFO|WARNING|ERROR|FATAL)\] plugin/(?:kubernetes|reload|ready|errors|loop|health|forward): `,
    String.raw`\[\d{1,10}\] (?:felix|startup|cni-plugin)/\w{1,60}\.go \d`,
    String.raw`\[init\] Using Kubernetes version|\[preflight\] Running pre-flight checks|\[kubelet-(?:start|check)\] |error execution phase [a-z]`,
    String.raw`Exiting due to (?:K8S|GUEST|DRV|PROVIDER|RSRC|HOST|MK|RUNTIME)_[A-Z]`,
  ].join('|'),
);

// `kubectl cluster-info dump` and `minikube logs` may hold pages of other text before their first record.
const DUMP_START = /^\{\r?\n {2,4}"kind": "NodeList",/;
const SECTION_HEADER =
  /^(?:==== (?:START|END) logs for container \S{1,300} of pod |(?:\* )?==> (?:Audit|Last Start|container status|describe nodes|kubelet) <==)/gm;

/** Whether text is mainly a Kubernetes log. Notes or another program's log that quote a few records are not. */
export function looksLikeKubernetesLog(text: string): boolean {
  const start = text.slice(0, SNIFF_LENGTH);
  const count = (pattern: RegExp): number => countIn(start, pattern);
  if (DUMP_START.test(start) || count(SECTION_HEADER) >= 2) return true;
  // One line may match both patterns, so their counts are not added.
  const records = Math.max(count(ANY_RECORD), KUBERNETES_MARK.test(start) ? count(SHARED_RECORD) : 0);
  // Indented lines continue a record: a stack, or a value of several lines. So do the function names in a stack, and
  // the explanations of `journalctl -x`.
  const lines = count(/^(?!░░|[\w.-]{1,60}\.[a-z]{2,6}\/\S{1,300}\r?\n\t)\S/gm);
  const mostlyRecords = records > 0 && records * 3 >= lines;
  const manyRecords = records >= 10 && records * 20 >= lines;
  return mostlyRecords || manyRecords;
}

// How JSON, YAML and a table's row of column names start.
const EXPORT_START = /^(?:\s*[[{]\s*["[{]|---\r?\n\w|(?:- )?\w+:\s|["\w@. []+[,;\t]["\w@., ;\t[\]/-]+\r?\n)/;
const TIME_FIELD = /(?:timestamp|\b_?time|TimeGenerated|"ts"|"resultType)/i;
const API_VERSION = /^[ -]{0,4}"?apiVersion"?: "?(\S{1,60})/m;
// GKE takes the klog header off, and has its source as a field.
const MOVED_HEADER = /\bfile"?: ?"?[\w.-]{1,100}\.go\b|,[\w.-]{1,100}\.go,\d/g;
const GKE_MARK = /\bk8s_(?:control_plane_component|container|node)\b|container\.googleapis\.com|jsonPayload\.pid/;
// A field of an etcd, audit or controller-runtime record, in JSON or YAML.
const RECORD_FIELD = new RegExp(`\\bcaller: (?:${ETCD_PACKAGES})[/@]|\\b(?:auditID|reconcileID)"?: `, 'g');
const MAX_LINES_PER_ENTRY = 60;

/** Whether text is a Kubernetes log as a cloud console or a log store saves it. A manifest that quotes one is not. */
export function looksLikeExport(text: string): boolean {
  const start = text.slice(0, SNIFF_LENGTH);
  const isManifest = API_VERSION.exec(start)?.[1].startsWith('audit.') === false;
  if (!EXPORT_START.test(start) || !TIME_FIELD.test(start) || isManifest) return false;
  const records = Math.max(
    countIn(start, ANY_RECORD),
    countIn(start, RECORD_FIELD),
    GKE_MARK.test(start) ? countIn(start, MOVED_HEADER) : 0,
  );
  return records >= 2 && records * MAX_LINES_PER_ENTRY >= countIn(start, /\n/g);
}

function countIn(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
