// The formats that are written beside klog.
import { describe, expect, it } from 'vitest';
import {
  FileDocument,
  foldsOf,
  formatTimestamp,
  headlineRange,
  highlightsOf,
  ObservedLog,
  TextSource,
} from '../../server/src';
import { DUMP, NEIGHBOURS, WRAPPERS } from './forms';
import { investigate, line, NOW, recordsOf, scan, textsOf } from './support';

const T = '2026-03-12T09:00:00Z';
const [ZAP_WITH_STACK] = NEIGHBOURS;
const journal = (clock: string, process: string, text: string) => `Mar 12 ${clock} cedar ${process}: ${text}\n`;
const timesIn = (log: ObservedLog) => recordsOf(log).map(({ index }) => formatTimestamp(log.time(index)));
const clocksOf = async (text: string) => timesIn(await scan(text)).map((time) => time?.slice(11, 19));

describe('a record', () => {
  it.each([
    [`${T}\tINFO\tsetup\tstarting manager`, 'zap info', 'starting manager', { logger: 'setup' }],
    [
      `${T}\tERROR\ta.b\tc/d.go:7\tit failed\t{"error": "no"}`,
      'zap error c/d.go:7',
      'it failed',
      { logger: 'a.b', error: 'no' },
    ],
    [`${T} ERROR Reconciler error {"name": "a", "n": 1}`, 'zap error', 'Reconciler error', { name: 'a', n: '1' }],
    [`${T}    INFO    metrics    Serving now`, 'zap info', 'Serving now', { logger: 'metrics' }],
    [`${T}\tINFO\tgot {"a":1} back\t{"msg": "b"}`, 'zap info', 'got {"a":1} back', { msg: 'b' }],
    ['1.6e+09\tDPANIC\todd arguments', 'zap error', 'odd arguments', {}],
    [`{"level":"panic","ts":"${T}","msg":"no"}`, 'json fatal', 'no', { level: 'panic' }],
    [`{"severity":"WARNING","timestamp":"${T}","message":"slow"}`, 'json warning', 'slow', { msg: 'slow', time: T }],
    [`{"time":"${T}","msg":"paid"}`, 'json unknown', 'paid', {}],
    [`{"level":50,"time":1773306000000,"msg":"no"}`, 'json error', 'no', {}],
    [`time="${T}" level=warning msg="a \\"b\\"" error="c d"`, 'logfmt warning', 'a "b"', { error: 'c d' }],
    ['level=info msg=ready subsys=daemon', 'logfmt info', 'ready', { subsys: 'daemon' }],
    [`ts=${T} caller=main.go:7 level=error msg="it failed"`, 'logfmt error main.go:7', 'it failed', {}],
    [`time=${T} level=ERROR source=a/b.go:7 msg=no`, 'logfmt error a/b.go:7', 'no', {}],
    ['FATA[0000] a=1 is wrong     id="b c" n=2', 'logfmt fatal', 'a=1 is wrong', { id: 'b c', n: '2' }],
    [
      '2024-01-02 03:04:05.678 [ERROR][57] table.go 123: No table n=1',
      'logfmt error table.go:123',
      'No table',
      { n: '1' },
    ],
    ['[FATAL] plugin/loop: Loop detected', 'coredns fatal', 'plugin/loop: Loop detected', {}],
    [`${T} [INFO] 10.0.0.1:53 - 7 "A IN a."`, 'coredns info', '10.0.0.1:53 - 7 "A IN a."', {}],
    ['[ERROR] no such cart', 'other error', '[ERROR] no such cart', {}],
    ['error: error execution phase preflight: no', 'tool fatal', 'error execution phase preflight: no', {}],
    ['X Exiting due to GUEST_START: no', 'tool fatal', 'Exiting due to GUEST_START: no', {}],
    ['❌  Exiting due to K8S_APISERVER_MISSING: no', 'tool fatal', 'Exiting due to K8S_APISERVER_MISSING: no', {}],
    ['[kubelet-check] The kubelet is healthy', 'tool info', '[kubelet-check] The kubelet is healthy', {}],
    ['\t[WARNING Swap]: swap is on', 'tool warning', '[WARNING Swap]: swap is on', {}],
  ])('is read from %s', async (text, kind, message, fields) => {
    const [record, ...rest] = recordsOf(await scan(text));
    const { format, level, site } = record.head;
    expect([`${format} ${level} ${site}`.trim(), record.message, record.summary, rest]).toEqual([
      kind,
      message,
      message,
      [],
    ]);
    expect(Object.fromEntries(record.fields.map(({ key, value }) => [key, value]))).toMatchObject(fields);
  });

  it.each(Object.keys(WRAPPERS))('is the same behind %s', async (name) => {
    const text = line('I', 0, 'a.go', 'first') + NEIGHBOURS.join('');
    expect(await textsOf(WRAPPERS[name](text))).toEqual((await textsOf(text)).slice(0, NEIGHBOURS.length + 1));
  });

  it.each(['journal', 'CRI', 'Docker', 'kubectl --prefix --timestamps'])(
    'needs no klog line to show the prefix of %s',
    async (name) => {
      for (const text of NEIGHBOURS) expect(await textsOf(WRAPPERS[name](text))).toEqual([text.trimEnd()]);
    },
  );

  it('maps offsets in a quoted message to its text and back', async () => {
    const [record] = recordsOf(await scan('level=info msg="pull \\"a\\" failed"'));
    const [inMessage, inText] = [record.message.indexOf('failed'), record.text.indexOf('failed')];
    expect([record.textOffset(inMessage), record.messageOffset(inText)]).toEqual([inText, inMessage]);
  });

  it("keeps zap's stack trace, but not the text after it", async () => {
    expect(await textsOf(`${ZAP_WITH_STACK}make: stopped\n`)).toEqual([ZAP_WITH_STACK.trimEnd(), 'make: stopped']);
  });

  it("keeps kubeadm's failed checks, and the log that one quotes", async () => {
    const failure = `[preflight] Some fatal errors occurred:\n\t[ERROR CRI]: output: time="${T}" level=fatal msg="no"\n, error: exit status 1`;
    const log = await scan(`[init] Using v1\n\t[WARNING Swap]: on\n${failure}\n`);
    expect(recordsOf(log).map(({ head }) => head.level)).toEqual(['info', 'warning', 'fatal']);
    expect(log.record(2).text).toBe(failure);
  });

  it.each([
    `level=error msg="child said ${line('E', 0, 'a.go', 'no').trim()}"`,
    `Error: the hook failed: time="${T}" level=fatal msg="no"`,
  ])('is not cut at the record that it quotes: %s', async (text) => {
    expect(await textsOf(text)).toEqual([text]);
  });
});

describe('a journal line with no header', () => {
  const klog = journal('09:00:00', 'kubelet[7]', line('E', 0, 'a.go', 'mount failed').trim());

  it("is a record with the journal's time", async () => {
    const text =
      klog +
      journal('09:00:01', 'systemd[1]', 'kubelet.service: Main process exited') +
      '░░ Subject: Unit process exited\n' +
      journal('09:00:05', 'kernel', 'Out of memory') +
      journal('09:00:10', 'kubelet[8]', 'Flag --x has been deprecated') +
      journal('09:00:11', 'kubelet[8]', 'Error: failed to parse kubelet flag');
    expect(await clocksOf(text)).toEqual(['09:00:00', '09:00:01', '09:00:05', '09:00:10', '09:00:11']);
    expect((await scan(text)).tally().unparsed).toBe(0);
  });

  it('continues a message only if it was written with it', async () => {
    const next = (clock: string) => textsOf(klog + journal(clock, 'kubelet[7]', 'Output: denied'));
    expect([(await next('09:00:00')).length, (await next('09:00:09')).length]).toEqual([1, 2]);
  });

  it('is put in the zone of the records around it', async () => {
    const zoned = journal('11:00:00', 'k3s[7]', 'time="2026-03-12T11:00:00+02:00" level=info msg=up');
    const exit = journal('11:00:30', 'systemd[1]', 'k3s.service: Failed');
    expect(await clocksOf(zoned + exit)).toEqual(['09:00:00', '09:00:30']);
    expect(await clocksOf(exit + zoned)).toEqual(['11:00:30', '11:00:00']);
  });
});

describe('zoned records before the first klog line', () => {
  const zoned = '2026-03-12T09:00:01+02:00\tINFO\tup\ntime="2026-03-12T09:00:02+02:00" level=info msg=up\n';
  const klog = line('I', 3, 'a.go', 'up');

  it('share its wall clock', async () => {
    expect(await clocksOf(zoned + klog)).toEqual(['09:00:01', '09:00:02', '09:00:03']);
  });

  it('stay on UTC in another section', async () => {
    expect((await clocksOf(`${zoned}==> kubelet <==\n${klog}`)).slice(0, 2)).toEqual(['07:00:01', '07:00:02']);
  });

  it('are moved once while that line is being written', async () => {
    const source = new TextSource('test.log', '');
    const log = new ObservedLog(source, NOW);
    for (const end of [0, -3, -2, undefined]) {
      source.extendTo(zoned + klog.slice(0, end));
      await log.scan();
    }
    expect(timesIn(log)).toEqual(timesIn(await scan(zoned + klog)));
  });
});

describe('a cluster dump', () => {
  it('has a record for each object, and the times of its events', async () => {
    const log = await scan(DUMP);
    const objects = recordsOf(log).filter(({ head }) => head.format === 'object');
    expect(
      objects.map(({ index, text }) => [log.writer(index), JSON.parse(text.replace(/,$/, '')).metadata.name]),
    ).toEqual([
      ['NodeList', 'n1'],
      ['EventList', 'a'],
      ['EventList', 'b'],
      ['PodList', 'web'],
    ]);
    expect([objects[1].field('message'), log.level(objects[1].index)]).toEqual(['Back-off', 'info']);
    const { start, end, unparsed } = log.tally();
    expect([formatTimestamp(start), formatTimestamp(end), unparsed]).toEqual([
      '2026-12-25T08:00:00.000',
      '2026-12-25T08:30:00.250',
      0,
    ]);
  });

  it('ends a section at its END line', async () => {
    const marker = (word: string) => `==== ${word} logs for container a of pod ns/b ====\n`;
    const log = await scan(marker('START') + line('I', 0, 'a.go', 'in') + marker('END') + line('I', 1, 'a.go', 'out'));
    expect([log.writer(1), log.writer(3)]).toEqual(['a of pod ns/b', '']);
  });
});

describe('a file', () => {
  it.each([...NEIGHBOURS, DUMP, journal('09:00:00', 'kubelet[7]', 'Error: bad flag')])('is a log: %j', async (text) => {
    expect((await scan(text)).whyNoLog()).toBeUndefined();
  });

  it.each([
    '[ERROR] no such cart\n',
    'Read about the [init] Phase and set level=high first.\n',
    '==> notes <==\nnothing\n',
    '{\n    "name": "shop"\n}\n',
    journal('09:00:00', 'sshd[7]', 'Accepted publickey'),
  ])('is no log: %j', async (text) => {
    expect((await scan(text)).whyNoLog()).toContain('it holds no klog');
  });
});

describe('in the editor', () => {
  const open = async (text: string) => new FileDocument(await investigate(text));

  it.each([
    [
      `${T}\tERROR\tshop\ta.go:7\tno\t{"n": 1}`,
      'klogTime 2026-03-12T09:00:00, klogError ERROR, string shop, klogSource a.go:7, property n, number 1',
    ],
    [
      `t=${T} lvl=warn msg=slow`,
      `property t, klogTime ${T}, property lvl, klogWarning warn, property msg, klogWarning slow`,
    ],
    ['ERRO[0000] no  n=1', 'klogError ERRO, property n, number 1'],
    ['[WARNING] plugin/x: slow', 'klogWarning WARNING'],
    ['X Exiting due to GUEST_START: no', 'klogError Exiting due to'],
  ])('%s is coloured', async (text, expected) => {
    const document = await open(text);
    const found = highlightsOf(document.investigation, document.show(0));
    expect(found.map(({ type, start, end }) => `${type} ${text.slice(start, end)}`).join(', ')).toBe(expected);
  });

  it.each([
    [`${T}\tERROR\tit failed\t{"n": 1}`, 0, `${T}\tERROR\tit failed`],
    ['level=error msg="a \\"b\\"" n=1', 0, 'a \\"b\\"'],
    [DUMP, 1, '"name": "n1"'],
  ])('%j has a headline', async (text, row, expected) => {
    const { start, end } = headlineRange((await open(text)).show(row));
    expect(text.split('\n')[start.line].slice(start.character, end.character)).toBe(expected);
  });

  it("zap's stack trace folds", async () => {
    expect(foldsOf(await open(ZAP_WITH_STACK), 10)).toEqual([{ first: 0, last: 2, kind: 'block' }]);
  });
});
