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
  String.raw`\{(?:${key('logger')}${QUOTE}[^"]{0,100}", ?)?${key('ts')}[\d.]{10,24}, ?${key('(?:logger|caller|msg|v)')}`,
  String.raw`${key('caller')}${QUOTE}(?:${ETCD_PACKAGES})[/@][\w./@-]{1,100}\.go:`,
  // etcd up to 3.4.
  String.raw`\d\d:\d\d:\d\d\.\d{6} [CEWNID] \| (?:${ETCD_PACKAGES})[:/]`,
  String.raw`${key('apiVersion')}${QUOTE}audit\.k8s\.io/v1\w{0,8}${QUOTE}, ?${key('level')}`,
];
const ANY_RECORD = new RegExp(RECORD_PATTERNS.join('|'), 'g');

/** Whether text is mainly a Kubernetes log. Notes or another program's log that quote a few records are not. */
export function looksLikeKubernetesLog(text: string): boolean {
  const start = text.slice(0, SNIFF_LENGTH);
  const records = start.match(ANY_RECORD)?.length ?? 0;
  // Indented lines continue a record: a stack, or a value of several lines.
  const lines = start.match(/^\S/gm)?.length ?? 0;
  const mostlyRecords = records > 0 && records * 3 >= lines;
  const manyRecords = records >= 10 && records * 20 >= lines;
  return mostlyRecords || manyRecords;
}
