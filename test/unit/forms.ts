// The ways in which a log reaches people. Each rewrites a plain log.
const STAMP = '2026-12-25T09:00:00.123456789Z';
const lines = (text: string) => text.replace(/\n$/, '').split('\n');
const each = (wrap: (line: string, n: number) => string) => (text: string) => `${lines(text).map(wrap).join('\n')}\n`;
const inPieces = (line: string, size: number) => line.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? [''];

const journal = each((line, n) => `Dec 25 09:00:${String(n % 60).padStart(2, '0')} cp1 k3s[812]: ${line}`);
const cri = each((line) => `${STAMP} stderr F ${line}`);
const docker = (log: string) => JSON.stringify({ log, stream: 'stderr', time: STAMP }).replace(/</g, '\\u003c');
const logfmt = each(
  (line) => `time="2026-12-25 09:00:00" level=info msg=${JSON.stringify(line)} component=kube-apiserver stream=stderr`,
);

/** Forms that keep every record's text as it was. */
export const WRAPPERS: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'blank lines between': each((line) => `${line}\n`),
  'a Markdown quote': each((line) => `> ${line}`),
  'numbered lines': each((line, n) => `${String(n + 1).padStart(6)}\t${line}`),
  CRI: cri,
  'CRI with partial lines': each((line) =>
    inPieces(line, 23)
      .map((piece, n, all) => `${STAMP} stderr ${n === all.length - 1 ? 'F' : 'P'} ${piece}`)
      .join('\n'),
  ),
  Docker: each((line) => docker(`${line}\n`)),
  'Docker with fragments': each((line, n) =>
    (n === 0 ? [`${line}\n`] : inPieces(`${line}\n`, 90)).map(docker).join('\n'),
  ),
  'kubectl --prefix --timestamps': each((line) => `[pod/kube-apiserver-cp1/kube-apiserver] ${STAMP} ${line}`),
  'stern in colour': each((line) => `\x1b[32mkube-apiserver-cp1\x1b[0m \x1b[36mkube-apiserver\x1b[0m ${line}`),
  'coloured lines': each((line) => `\x1b[1;31m${line}\x1b[0m`),
  Compose: each((line) => `apiserver-1  | ${line}`),
  journal,
  k0s: (text) => journal(logfmt(text)),
  talosctl: each((line) => `10.5.0.2: ${STAMP} stderr F ${line}`),
  'GitHub Actions': each((line) => `e2e\tDump logs\t2026-12-25T09:00:00.1234567Z ${line}`),
  Prow: each((line) => `INFO[2026-12-25T09:00:00Z] ${line}`),
  syslog: each((line) => `2026-12-25T09:00:00.123456+00:00 cp1 kube-apiserver: ${line}`),
  Jenkins: each((line) => `[2026-12-25T09:00:00.123Z] ${line}`),
  'a shipper': each((line) => JSON.stringify({ level: 'info', '@timestamp': STAMP, message: line, pod_name: 'api-1' })),
  'a shipper without line ends': each((line) => JSON.stringify({ stream: 'stderr', log: line })),
  'an export on one line': (text) =>
    JSON.stringify({ events: lines(text).map((message) => ({ timestamp: 1, message })) }),
  CSV: each((line) => `2026-12-25 09:00:00.123,"${line.replaceAll('"', '""')}"`),
  'CRI in a quote in a CI log': (text) => each((line) => `[09:00:00] > ${line}`)(cri(text)),
  'an unknown prefix': each((line, n) => `<node-7 #${n}> ~ ${line}`),
};

/** Forms that lose something of the text, but nothing of what happened. */
export const DAMAGE: Record<string, (text: string) => string> = {
  flattened: (text) => text.replace(/\s+/g, ' ').trim(),
  'flattened with its timestamps': (text) => each((line) => `${STAMP} ${line}`)(text).replace(/\s+/g, ' '),
  'collapsed spaces': (text) => text.replace(/ +/g, ' '),
  'no process id': (text) => text.replace(/^(\S+ \S+) +\d+ /gm, '$1 '),
  'a prompt above': (text) => `$ kubectl -n kube-system logs kube-apiserver-cp1\n\n${text}`,
  'a code fence': (text) => `Here is the log:\n\`\`\`\n${text}\`\`\`\n`,
  'a prefix glued to the severity': each((line) => (/^[IWE]\d{4}/.test(line) ? `stderr${line}` : line)),
  'a cut first and last line': (text) => `ources.\n${text}I1225 08:5`,
  'newest first': (text) => `${lines(text).reverse().join('\n')}\n`,
  'newest record first': (text) =>
    text
      .split(/^(?=[IWEF]\d{4} )/m)
      .reverse()
      .join(''),
  'no END lines': (text) => text.replace(/^.*\] END\n/gm, ''),
  'a date with its year': (text) => text.replace(/^([IWEF])(\d{4} )/gm, '$12026$2'),
};

/** One record of each format that is written beside klog. */
export const NEIGHBOURS = [
  '2026-12-25T11:00:00+02:00\tERROR\tReconciler error\t{"name": "blue", "message": "m", "error": "no \\"a\\""}\nsigs.k8s.io/a.(*B[...]).run\n\t/go/a.go:3\n',
  '1.7981892e+09\tINFO\tsetup\tcmd/main.go:7\tstarting manager\n',
  '{"level":"ERROR","time":"2026-12-25T04:00:00-05:00","logger":"controller","message":"failed"}\n',
  'time="2026-12-25T10:00:00+01:00" level=error msg="pull \\"a\\" failed" error="not found"\n',
  'level=warn ts=2026-12-25T09:00:00Z caller=main.go:7 msg=slow\n',
  '2026-12-25 09:00:00.678 [ERROR][57] felix/table.go 123: Failed to save table="nat"\n',
  '[ERROR] plugin/errors: 2 example.com. A: i/o timeout\n',
  'error execution phase preflight: [preflight] Some fatal errors occurred:\n\t[ERROR Swap]: swap is on\n',
  '❌  Exiting due to GUEST_START: failed\n',
];

const list = (kind: string, items: object[]) => `${JSON.stringify({ kind, apiVersion: 'v1', items }, null, 4)}\n`;

/** The start of a `kubectl cluster-info dump`. */
export const DUMP =
  list('NodeList', [{ metadata: { name: 'n1', creationTimestamp: '2020-01-01T00:00:00Z' } }]) +
  list('EventList', [
    { metadata: { name: 'a' }, message: 'Back-off', lastTimestamp: '2026-12-25T08:00:00Z', eventTime: null },
    { metadata: { name: 'b' }, lastTimestamp: null, eventTime: '2026-12-25T08:30:00.250000Z' },
  ]) +
  list('ServiceList', []) +
  list('PodList', [{ metadata: { name: 'web' }, status: { startTime: '2021-01-01T00:00:00Z' } }]);
