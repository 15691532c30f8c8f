// The ways in which a log reaches people. Each rewrites a plain log.
import { dump } from 'js-yaml';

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

/** An export's entries, one for each line, a microsecond apart. */
const entries = <T>(text: string, entry: (line: string, time: string, n: number) => T) =>
  lines(text).map((line, n) => entry(line, `2026-12-25T09:00:00.${String(n).padStart(6, '0')}Z`, n));
const nanoseconds = (n: number) => String(1798189200000000000n + BigInt(n));
const pretty = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
export const jsonLines = (values: object[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
type YamlOptions = Parameters<typeof dump>[1];
const yamlDocuments = (values: object[], options?: YamlOptions) =>
  values.map((value) => `---\n${dump(value, options)}`).join('');
const cloudLogging = (text: string) =>
  entries(text, (textPayload, timestamp, n) => ({ insertId: `x${n}`, textPayload, timestamp })).reverse();
const yaml = (options: YamlOptions) => (text: string) => yamlDocuments(cloudLogging(text), options);
const insights = (text: string) => ({
  results: entries(text, (line, time) => [
    { field: '@timestamp', value: time },
    { field: '@message', value: line },
  ]).reverse(),
  status: 'Complete',
});
const loki = (text: string) => ({
  status: 'success',
  data: {
    resultType: 'streams',
    result: [{ stream: { pod: 'api-1' }, values: entries(text, (line, _, n) => [nanoseconds(n), line]).reverse() }],
    stats: { summary: { totalLinesProcessed: 1 } },
  },
});
export const table = (delimiter: string, rows: string[][]) =>
  rows
    .map((row) =>
      row.map((cell) => (/[",;\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(delimiter),
    )
    .join('\r\n');
const rows = (text: string) => [
  ['_id', 'message', 'host', '@timestamp'],
  ...entries(text, (line, time, n) => [(n * 7919).toString(16), line, 'cp1', time]),
];
export const wrapAt = (width: number) => each((line) => inPieces(line, width).join('\n'));

/** Forms that keep every record's text, but put the records in the opposite order. */
export const NEWEST_FIRST: Record<string, (text: string) => string> = {
  'a pretty-printed array': (text) => pretty(cloudLogging(text)),
  'JSON lines': (text) => jsonLines(cloudLogging(text)),
  YAML: yaml({}),
  'YAML folded at 40 columns': yaml({ lineWidth: 40 }),
  'YAML in double quotes': yaml({ forceQuotes: true, quoteStyle: 'double' }),
  'Logs Insights': (text) => pretty(insights(text)),
  'Logs Insights as YAML': (text) => dump({ results: insights(text).results }, { seqNoIndent: true }),
  Loki: (text) => JSON.stringify(loki(text)),
  'Loki through jq': (text) => pretty(loki(text)),
  logcli: (text) =>
    `${entries(text, (line, time) => `${time} {pod="api-1"} ${line}\n`)
      .reverse()
      .join('')}`,
};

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
  'CSV with names': (text) => table(',', rows(text)),
  'CSV with semicolons': (text) => table(';', rows(text)),
  'tab-separated text': (text) => table('\t', rows(text)),
  'CloudWatch events': (text) =>
    pretty({
      events: entries(text, (message, _, n) => ({ logStreamName: 'a', timestamp: 1798189200000 + n, message })),
    }),
  AKS: (text) =>
    JSON.stringify({
      records: entries(text, (line, time) => ({ properties: { log: `${line}\n`, stream: 'stderr', pod: 'a' }, time })),
    }),
  Splunk: (text) => jsonLines(entries(text, (_raw, _time) => ({ preview: false, result: { _raw, _time } }))),
  'journalctl -o json-pretty': (text) =>
    entries(text, (MESSAGE, _, n) =>
      pretty({ __REALTIME_TIMESTAMP: String(1798189200000000 + n), SYSLOG_IDENTIFIER: 'k3s', _PID: '812', MESSAGE }),
    )
      .join('')
      .replace(/^ {2}("\w+"): /gm, '\t$1 : '),
  'the journal as bytes': (text) =>
    jsonLines(entries(text, (line, time) => ({ time, MESSAGE: [...Buffer.from(`\x1b[0m${line}`)] }))),
  'Log Analytics': (text) => {
    const [names, ...cells] = rows(text);
    return pretty({ tables: [{ columns: names.map((name) => ({ name, type: 'string' })), rows: cells }] });
  },
  'a list of lines': (text) => pretty(lines(text)),
  'grep -H -C': each((line, n) => `logs/api.log${n % 3 === 1 ? ':' : '-'}${line}${n % 7 === 6 ? '\n--' : ''}`),
  'grep -Hn -A': each((line, n) => ['logs/api.log', n + 1, line].join(n % 3 === 0 ? ':' : '-')),
  'grep -n': each((line, n) => `${n + 1}:${line}`),
  'grep -Hn': each((line, n) => `logs/api.log:${n + 1}:${line}`),
  'CRI in a quote in a CI log': (text) => each((line) => `[09:00:00] > ${line}`)(cri(text)),
  'an unknown prefix': each((line, n) => `<node-7 #${n}> ~ ${line}`),
};

/** Forms that lose something of the text, but nothing of what happened. */
export const DAMAGE: Record<string, (text: string) => string> = {
  flattened: (text) => text.replace(/\s+/g, ' ').trim(),
  'flattened with its timestamps': (text) => each((line) => `${STAMP} ${line}`)(text).replace(/\s+/g, ' '),
  'joined by tabs': (text) => lines(text).join('\t'),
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
  'wrapped at 80 columns': wrapAt(80),
  'a journal wrapped at 100 columns': (text) => wrapAt(100)(journal(text)),
  'no END lines': (text) => text.replace(/^.*\] END\n/gm, ''),
  'a date with its year': (text) => text.replace(/^([IWEF])(\d{4} )/gm, '$12026$2'),
};

const KLOG_LINE = /^([IWEF])(\d\d)(\d\d) (\S+) +\d+ (\S+):(\d+)\] (.*)/;
const SEVERITIES = { I: 'INFO', W: 'WARNING', E: 'ERROR', F: 'CRITICAL' };

/** GKE takes klog's header off the line, and has its parts as fields. */
export function gkeEntries(text: string) {
  let timestamp = STAMP;
  return lines(text).map((line) => {
    const [, level, month, day, clock, file, number, message] = KLOG_LINE.exec(line) ?? [];
    if (!level) return { jsonPayload: { message: line }, severity: 'INFO', timestamp };
    timestamp = `2026-${month}-${day}T${clock}Z`;
    return { jsonPayload: { message }, severity: SEVERITIES[level], sourceLocation: { file, line: number }, timestamp };
  });
}

/** A line that is JSON is an object of its own, as jq leaves it. */
const objects = (text: string) =>
  lines(text).map((line) => (line[0] === '{' ? JSON.parse(line) : { timestamp: STAMP, message: line }));

/** GKE keeps a JSON record as its payload, and gcloud sorts the keys. */
const payloadsAsYaml = (text: string) =>
  yamlDocuments(
    entries(text, (line, timestamp) =>
      line[0] === '{' ? { jsonPayload: JSON.parse(line), timestamp } : { textPayload: line, timestamp },
    ),
    { sortKeys: true },
  );

/** Forms that lay a record out in another way, and lose nothing of it. */
export const RESHAPED: Record<string, (text: string) => string> = {
  'GKE as JSON': (text) => pretty(gkeEntries(text).reverse()),
  'GKE as YAML': (text) => yamlDocuments(gkeEntries(text)),
  'GKE as CSV': (text) =>
    table(',', [
      ['jsonPayload.message', 'severity', 'sourceLocation.file', 'sourceLocation.line', 'timestamp'],
      ...gkeEntries(text).map(({ jsonPayload, severity, sourceLocation: at, timestamp }) => [
        jsonPayload.message,
        severity,
        at?.file ?? '',
        at?.line ?? '',
        timestamp,
      ]),
    ]),
  'payloads as YAML': payloadsAsYaml,
  jq: (text) => objects(text).map(pretty).join(''),
  'jq --slurp': (text) => pretty(objects(text)),
  'an array on one line': (text) => JSON.stringify(objects(text)),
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
