import { describe, expect, it } from 'vitest';
import { formatTimestamp, MAX_RECORD_CHARS, selectionFor, View } from '../../server/src';
import { gkeEntries, jsonLines, NEWEST_FIRST, RESHAPED, table, WRAPPERS } from './forms';
import {
  diagnosed,
  exported,
  failOpen,
  investigate,
  line,
  recordsOf,
  run,
  scan,
  textsOf,
  times,
  titles,
  trace,
} from './support';

const TIME = '2026-03-12T09:00:00Z';
const first = line('I', 0, 'a.go', 'one, two').trimEnd();
const second = line('E', 1, 'b.go', '"Sync failed" err="a\\tb"').trimEnd();

async function writersOf(text: string) {
  const log = await scan(text);
  return recordsOf(log).map(({ index }) => log.writer(index));
}

describe('an export', () => {
  it.each(['gke-pretty.json', 'gke.yaml', 'cloudwatch-insights.json', 'loki-api.json', 'journald-pretty.json'])(
    'gives the incidents of the plain log from %s',
    async (name) => {
      const plain = await diagnosed(exported('plain.log'));
      expect(plain.join()).toMatch(/etcd-slow.*webhook-failed/);
      expect(await diagnosed(exported(name))).toEqual(plain);
    },
  );

  it.each(['gke-csv-header-split.csv', 'gcloud-yaml.yaml'])('has nothing but its six records in %s', async (name) => {
    const { tallies, incidents } = await investigate(exported(name));
    expect(tallies).toMatchObject([{ records: 6, unparsed: 0, traces: 1 }]);
    expect(incidents).toMatchObject([{ kind: 'webhook-failed', count: 2, cause: 'timeout' }]);
  });

  it.each(['aks-two-replicas.json', 'cloudwatch-two-replicas.json'])('keeps the replicas of %s apart', async (name) => {
    expect(new Set(await writersOf(exported(name))).size).toBe(2);
    expect(await diagnosed(exported(name))).toEqual([]);
  });

  it('is read under the command that made it', async () => {
    const text = `$ gcloud logging read\n${exported('gke.yaml')}`;
    expect(await diagnosed(text)).toEqual(await diagnosed(exported('plain.log')));
  });

  it.each(['gke-pretty.json', 'gke.yaml', 'loki-api.json'])('gives the entries before a cut in %s', async (name) => {
    const [whole, text] = [await textsOf(exported(name)), exported(name)];
    expect((await textsOf(text.slice(0, text.length / 2))).slice(0, 6)).toEqual(whole.slice(0, 6));
  });

  it.each(['gke-pretty.json', 'loki-api.json', 'gke-csv-header-split.csv'])(
    'says that %s is cut, if it is',
    async (name) => {
      const text = exported(name);
      expect((await scan(text)).losses).toEqual([]);
      const { verdict, notes } = await investigate(text.slice(0, text.lastIndexOf('calling webhook')));
      expect(verdict.text).toContain('Not read in full');
      expect(notes).toContainEqual(expect.objectContaining({ code: 'export-incomplete' }));
    },
  );

  it('is not cut where a list has an entry on each line', async () => {
    const list = [first, second].map((message) => JSON.stringify({ time: TIME, message }));
    const log = await scan(`[${list.join(',\n')}]\n`);
    expect([log.count, log.losses]).toEqual([2, []]);
  });

  it("does not take one pod's lines for fragments because another's end with a line break", async () => {
    const entries = [`${first}\n`, first, second].map((log, n) => ({ pod: n ? 'b' : 'a', stream: 'stderr', log }));
    expect(await textsOf(jsonLines(entries))).toEqual([first, first, second]);
  });

  it.each([{ kubernetes: { pod: { name: 'api-1' } } }, { 'k8s.pod.name': 'api-1' }, { k8s_pod_name: 'api-1' }])(
    'finds the pod in %j',
    async (fields) => expect(await writersOf(jsonLines([{ message: first, ...fields }]))).toEqual(['api-1']),
  );

  it('is counted once beside the plain log, though its headers are in fields', async () => {
    const plain = run('audited');
    expect(await titles([plain, RESHAPED['GKE as JSON'](plain)])).toEqual(await titles(plain));
  });

  it('keeps an entry without text, as a line in no known format', async () => {
    const entries = [{ protoPayload: { a: 1 } }, { textPayload: first, timestamp: TIME }, { protoPayload: { b: 2 } }];
    expect(await textsOf(JSON.stringify(entries, null, 2))).toEqual([
      '{"protoPayload": {"a": 1}}',
      first,
      '{"protoPayload": {"b": 2}}',
    ]);
  });

  it('reads a list on one line that is longer than a record may be', async () => {
    const count = Math.ceil(MAX_RECORD_CHARS / 500);
    const text = times(count, (n) => line('I', n, 'a.go', `was: ${first} ${'x'.repeat(500)}`));
    const log = await scan(NEWEST_FIRST.Loki(text));
    expect([log.count, log.cutLines, log.layout]).toEqual([(await scan(text)).count, [], 'flattened']);
  });

  it.each([
    ['a manifest', 'apiVersion: v1\nkind: Event\nmessage: hello\nmetadata:\n  name: a\n'],
    ['settings', '{\n  "time": 5,\n  "names": [\n    "a"\n  ]\n}\n'],
    ['a table of something else', 'name,size\na,1\nb,2\n'],
  ])('is not taken for one, and loses nothing: %s', async (_, text) => {
    expect((await textsOf(text)).join('\n')).toBe(text.trimEnd());
  });

  it('leaves JSON that a message prints in that message', async () => {
    const text = `${first}\n${JSON.stringify({ time: TIME, msg: 'an answer' }, null, 2)}`;
    expect((await textsOf(text))[0]).toMatch(/one, two\n\{\n {2}"time"/);
  });
});

describe('GKE', () => {
  const text = jsonLines(gkeEntries(second));

  it('takes the level, time and source from the fields', async () => {
    const log = await scan(text);
    expect([log.level(0), formatTimestamp(log.time(0)), log.record(0).head.site, log.record(0).summary]).toEqual([
      'error',
      '2026-03-12T09:00:01.000',
      'b.go:42',
      'Sync failed',
    ]);
  });

  it('shows the header again in the restored view', async () => {
    const investigation = await investigate(text);
    const view = new View(investigation, await selectionFor({ kind: 'restored' }, investigation));
    expect(view.text()).toBe('E0312 09:00:01.000 b.go:42] "Sync failed" err="a\\tb"\n');
  });

  it("reads a payload that is a JSON record, and does not take its pod for the writer's", async () => {
    const jsonPayload = { level: 'error', ts: TIME, msg: 'failed', pod: 'web' };
    const log = await scan(jsonLines([{ jsonPayload, resource: { labels: { pod_name: 'op-1' } }, timestamp: TIME }]));
    expect([log.record(0).text, log.level(0), log.writer(0)]).toEqual([JSON.stringify(jsonPayload), 'error', 'op-1']);
  });

  it('keeps messages without a source apart', async () => {
    const entries = ['one', 'two'].map((textPayload) => ({ textPayload, severity: 'ERROR', timestamp: TIME }));
    expect(await textsOf(jsonLines(entries))).toEqual(['one', 'two']);
  });
});

describe('Loki', () => {
  it('joins the streams of one pod, which are sorted only within themselves', async () => {
    const lines = times(6, (n) => failOpen(n * 5, 'connection refused')).split(/(?<=\n)/);
    const result = ['W', 'E'].map((level) => ({
      stream: { pod: 'api-1', level },
      values: lines.flatMap((text, n) => (text[0] === level ? [[`177330600${10 + n}00000000`, text]] : [])).reverse(),
    }));
    const text = JSON.stringify({ data: { result } });
    expect(new Set(await writersOf(text))).toEqual(new Set(['api-1']));
    expect(await diagnosed(text)).toEqual(await diagnosed(lines.join('')));
  });

  it("says so if a trace's steps are in another stream than its header", async () => {
    const [header, ...steps] = trace(5, 900, '"Update" verb:PUT', 'Txn call completed').trimEnd().split('\n');
    const streams = (...texts: string[][]) =>
      JSON.stringify({
        result: texts.map((lines) => ({ values: lines.map((text) => ['1773306005000000000', text]) })),
      });
    expect((await scan(streams([header, first], steps))).losses).toEqual(['steps']);
    expect((await scan(streams([header, ...steps], [first]))).losses).toEqual([]);
  });

  it('shows a restart as the plain log does', async () => {
    const plain = await investigate(run('restart'));
    const reversed = await investigate(NEWEST_FIRST.Loki(run('restart')));
    expect(reversed.incidents.map(({ title }) => title)).toEqual(plain.incidents.map(({ title }) => title));
  });
});

describe('a table', () => {
  it('reads a cell of several lines', async () => {
    const value = `${second} more=<\n\t"one"\n >`;
    const text = table(',', [
      ['@timestamp', '@message', '@logStream'],
      [TIME, value, 'a'],
      [TIME, first, 'b'],
    ]);
    expect([await textsOf(text), await writersOf(text)]).toEqual([
      [value, first],
      ['a', 'b'],
    ]);
  });

  it('reads tab-separated text that has no quoting', async () => {
    const zap = `${TIME}\tERROR\tfailed\t{"a": "b"}`;
    expect(await textsOf(`time\tmessage\thost\n1\t${second}\tn1\n2\t${zap}\tn1\n`)).toEqual([second, zap]);
  });

  it('drops an empty line, but keeps a row whose words are in an unknown column', async () => {
    const text = `message,time,detail\n"${first}",${TIME},\n,${TIME},\n,${TIME},it failed\n`;
    expect(await textsOf(text)).toEqual([first, `,${TIME},it failed`]);
  });

  it('says so if it has spread JSON records over its columns', async () => {
    const log = await scan(`jsonPayload.error,jsonPayload.msg,timestamp\nrefused,Reconciler error,${TIME}\n`);
    expect(log.losses).toEqual(['fields']);
  });

  it('reads names that have spaces around them', async () => {
    expect(await writersOf(`time , pod , message\n${TIME},api-1,"${first}"\n`)).toEqual(['api-1']);
  });

  it('tells pods from ids where the columns have no names', async () => {
    const text = table(',', [
      ['5f3a-11ee', 'api-1', first],
      ['9c0b-22ff', 'api-2', second],
      ['77aa-33cc', 'api-1', second],
    ]);
    expect(await writersOf(text)).toEqual(['api-1', 'api-2', 'api-1']);
  });
});

describe('YAML', () => {
  it.each([
    ['a literal block', `|\n  ${first}\n  \tmore`, `${first}\n\tmore`],
    ['a folded block', `>-\n  ${first}\n  more\n\n  last`, `${first} more\nlast`],
    ['single quotes', `'${first}\n  it''s'`, `${first} it's`],
    ['double quotes', `"${first}\\\n  \\ \\"more\\"\\n\\tlast"`, `${first} "more"\n\tlast`],
  ])('reads %s', async (_, value, text) => {
    expect(await textsOf(`---\ntextPayload: ${value}\ntimestamp: '${TIME}'\n`)).toEqual([text]);
  });

  it('reads a JSON record with its fields, and points at them', async () => {
    const record = { level: 'error', msg: 'Reconciler error', error: 'one\ntwo', Pod: { name: 'web' }, ts: TIME };
    const { head, fields, map } = (await scan(RESHAPED['payloads as YAML'](JSON.stringify(record)))).record(0);
    expect(head).toMatchObject({ format: 'json', level: 'error' });
    expect(Object.fromEntries(fields.map(({ key, value }) => [key, value]))).toEqual({
      ...record,
      Pod: '{"name":"web"}',
    });
    expect(map.positionAt(head.messageStart)).toEqual({ line: 8, character: 7 });
  });

  it.each([
    ['audited', 'audit'],
    ['slow-disk', 'etcd'],
    ['large-list', 'etcd'],
    ['etcd-members', 'etcd-1'],
    ['etcd-members', 'etcd-2'],
  ])("gives the incidents of %s's %s log, whatever the order of the keys", async (name, file) => {
    const plain = await titles(run(name, file));
    expect(plain).not.toEqual([]);
    expect(await titles(RESHAPED['payloads as YAML'](run(name, file)))).toEqual(plain);
  });
});

it("does not take a time's colons for those of grep", async () => {
  const zap = `${TIME}\tERROR\tfailed\t{"a": "b"}`;
  expect(await textsOf(`logs/op.log-${zap}\nlogs/op.log:${zap}\n`)).toEqual([zap, zap]);
});

describe('an audit log', () => {
  const audit = run('audited', 'audit');
  const { 'grep -n': numbered, 'grep -Hn': named, 'CSV with names': csv } = WRAPPERS;

  it.each(Object.entries({ numbered, named, csv, jq: RESHAPED.jq, array: RESHAPED['an array on one line'] }))(
    'gives the same incidents as %s',
    async (_, rewrite) => {
      expect(await diagnosed(audit)).not.toEqual([]);
      expect(await diagnosed(rewrite(audit))).toEqual(await diagnosed(audit));
    },
  );
});

it("reads the journal's JSON as it reads the journal's text", async () => {
  const entries = ['Started kubelet.', 'kubelet.service: Main process exited, code=exited, status=1/FAILURE'].map(
    (MESSAGE) => ({ __REALTIME_TIMESTAMP: '1773306000000000', _HOSTNAME: 'n1', SYSLOG_IDENTIFIER: 'systemd', MESSAGE }),
  );
  const text = entries.map(({ MESSAGE }) => `Mar 12 09:00:00 n1 systemd[1]: ${MESSAGE}\n`).join('');
  expect(await diagnosed(jsonLines(entries))).toEqual(await diagnosed(text));
  expect(await writersOf(jsonLines(entries))).toEqual(['n1 systemd', 'n1 systemd']);
});
