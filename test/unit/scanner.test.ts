import { describe, expect, it } from 'vitest';
import { formatTimestamp, MAX_RECORD_CHARS, ObservedLog, TextSource } from '../../server/src';
import { DAMAGE, NEWEST_FIRST, RESHAPED, WRAPPERS } from './forms';
import { diagnosed, investigate, line, recordsOf, run, SAMPLE, scan, textsOf } from './support';

const timesOf = async (text: string) => {
  const log = await scan(text);
  return recordsOf(log).map(({ index }) => formatTimestamp(log.time(index)));
};
const at = (date: string, clock: string) => `I${date} ${clock}.000000       1 a.go:1] text\n`;
const TRACE = `I0312 09:15:02.000000       1 trace.go:236] Trace[7]: "Get" url:/x (12-Mar-2021 09:15:01.000) (total time: 1000ms):
Trace[7]: ---"About to write a response" 999ms (09:15:01.999)
Trace[7]: [1s] [1s] END`;

describe('records', () => {
  it.each([
    ['W0312 09:15:02.123456       1 store.go:42] text', 'klog', 'warning', 'store.go:42', 'text'],
    ['E20240312 09:15:02.123456 1952452992 main.cc:7] text', 'klog', 'error', 'main.cc:7', 'text'],
    ['09:15:02.123456 1 a.go:7] text', 'klog', 'unknown', 'a.go:7', 'text'],
    ['a.go:7] text', 'klog', 'unknown', 'a.go:7', 'text'],
    ['{"ts":1710234902123.4,"caller":"app/a.go:7","msg":"a \\"b\\"","v":0}', 'json', 'info', 'app/a.go:7', 'a "b"'],
    ['{"ts":1710234902123.4,"caller":"app/a.go:7","msg":"failed"}', 'json', 'error', 'app/a.go:7', 'failed'],
    ['{"level":"warn","ts":"2024-03-12T09:15:02.1+0200","msg":"slow"}', 'json', 'warning', '', 'slow'],
    ['2020-03-12 09:15:02.123456 W | etcdserver: slow', 'capnslog', 'warning', '', 'etcdserver: slow'],
    ['http: TLS handshake error', 'bare', 'unknown', '', 'http: TLS handshake error'],
    ['panic: oh no', 'bare', 'fatal', '', 'panic: oh no'],
    ['just words', 'unparsed', 'unknown', '', 'just words'],
  ])('reads %s', async (text, format, level, site, message) => {
    const [record] = recordsOf(await scan(text));
    expect([record.head.format, record.head.level, record.head.site, record.message]).toEqual([
      format,
      level,
      site,
      message,
    ]);
  });

  it('keeps a multi-line value whole, even when it quotes a log', async () => {
    const value = `E0312 09:15:02.123456       1 a.go:7] "Sync failed" err=<\n\tfirst\n\tI0101 01:01:01.000000 9 b.go:1] quoted\n > pod="ns/\\x77eb" ips={"a":"b c"} n=3`;
    const records = recordsOf(await scan(`${value}\n${at('0312', '09:15:03')}`));
    expect(records).toHaveLength(2);
    expect(records[0].summary).toBe('Sync failed');
    expect(records[0].fields.map(({ key, value }) => [key, value])).toEqual([
      ['err', 'first\nI0101 01:01:01.000000 9 b.go:1] quoted'],
      ['pod', 'ns/web'],
      ['ips', '{"a":"b c"}'],
      ['n', '3'],
    ]);
  });

  it('keeps a goroutine dump with its panic, but not the HTTP error after it', async () => {
    const texts = await textsOf(
      'panic: x\n\ngoroutine 1 [running]:\nmain.f()\n\t/a/f.go:1 +0x1\n\ngoroutine 2 [select]:\nhttp: TLS handshake error\n',
    );
    expect(texts.map((text) => text.split('\n').length)).toEqual([5, 1]);
  });

  it('does not split a record that quotes an older one', async () => {
    const text = 'W0312 09:15:02.000000      10 logs.go:1] Found a problem: W0312 08:00:00.000000     999 a.go:2] old';
    expect(await textsOf(text)).toEqual([text]);
  });

  it('keeps the traces of interleaved pods apart, even with one id', async () => {
    const [a, b] = [TRACE, TRACE.replaceAll('999ms', '998ms')].map((text) => text.split('\n'));
    const log = await scan(a.map((text, n) => `[pod/a-1/api] ${text}\n[pod/a-2/api] ${b[n]}\n`).join(''));
    expect(recordsOf(log).map((record) => [log.writer(record.index), record.text])).toEqual([
      ['pod/a-1/api', a.join('\n')],
      ['pod/a-2/api', b.join('\n')],
    ]);
    expect([0, 1, 2, 3, 4, 5].map((n) => log.locate({ line: n, character: 20 })?.record.index)).toEqual([
      0, 1, 0, 1, 0, 1,
    ]);
  });

  it('names the sections of a dump', async () => {
    const log = await scan(`==> etcd [1a] <==\n${at('0312', '09:00:05')}==> kubelet <==\n${at('0312', '09:00:00')}`);
    expect([log.writer(1), log.writer(3)]).toEqual(['etcd [1a]', 'kubelet']);
  });

  it('cuts a record at the size limit, loses none of it and says so', async () => {
    const text = line('I', 0, 'a.go', 'x'.repeat(MAX_RECORD_CHARS + 100));
    const { notes, logs } = await investigate(text);
    expect(
      recordsOf(logs[0])
        .map((record) => record.text)
        .join(''),
    ).toBe(text.trimEnd());
    expect(notes.find((note) => note.code === 'record-cut')?.message).toContain('on line 1');
  });

  it('reads a flattened line that is longer than a record may be', async () => {
    const copies = Math.ceil(MAX_RECORD_CHARS / SAMPLE.length) + 9;
    const log = await scan(DAMAGE.flattened(SAMPLE.repeat(copies)));
    expect([log.count, log.cutLines, log.layout]).toEqual([copies * (await scan(SAMPLE)).count, [], 'flattened']);
  });
});

describe('forms', () => {
  const text = SAMPLE + line('E', 0, 'a.go', '"naïve 😀" err=<\n\tone\n\ttwo\n > n=1');

  it.each(Object.keys(WRAPPERS))('finds the same records in %s', async (name) => {
    expect(await textsOf(WRAPPERS[name](text))).toEqual(await textsOf(text));
  });

  it.each(Object.keys(NEWEST_FIRST))('finds the same records, newest first, in %s', async (name) => {
    expect((await textsOf(NEWEST_FIRST[name](text))).reverse()).toEqual(await textsOf(text));
  });

  const everyForm = { ...WRAPPERS, ...NEWEST_FIRST, ...RESHAPED, 'wrapped text': DAMAGE['wrapped at 80 columns'] };
  // Bytes are numbers in the file, so there the characters cannot be compared.
  const textForms = Object.entries(everyForm).filter(([name]) => !name.endsWith('as bytes'));
  it.each(textForms)('maps offsets to the characters of the file in %s', async (_, rewrite) => {
    const file = rewrite(text);
    const fileLines = file.split(/\r\n|\r|\n/);
    const log = await scan(file);
    for (const needle of ['Request completed', 'two']) {
      const { map, text: own, index: record } = recordsOf(log).findLast((each) => each.text.includes(needle));
      const offset = own.indexOf(needle);
      const ranges = map.ranges(offset, offset + needle.length);
      expect(ranges.map(({ start, end }) => fileLines[start.line].slice(start.character, end.character)).join('')).toBe(
        needle,
      );
      expect(log.locate(ranges[0].start)).toMatchObject({ record: { index: record }, offset });
    }
  });

  describe.each([
    ['1.29', SAMPLE],
    ['1.18', run('webhooks-1.18')],
    ['JSON', run('json')],
  ])('of a %s log', (_, log) => {
    const isJson = log.startsWith('{');
    const forms = {
      ...WRAPPERS,
      ...NEWEST_FIRST,
      ...RESHAPED,
      ...(isJson ? { flattened: DAMAGE.flattened, 'newest first': DAMAGE['newest first'] } : DAMAGE),
    };
    it.each(Object.entries(forms))('finds the same incidents with %s', async (_, rewrite) => {
      expect(await diagnosed(rewrite(log))).toEqual(await diagnosed(log));
    });
  });

  it('diagnoses steps without their header, and a header cut down to its source', async () => {
    expect(
      await diagnosed(
        'Trace[7]: ["Create etcd3" key:/pods/a/b 900ms (09:15:01.000)\nTrace[7]:  ---"Txn call succeeded" 899ms (09:15:01.899)]\n',
      ),
    ).toEqual(['warning etcd-slow ×1']);
    expect(await diagnosed(TRACE.slice(TRACE.indexOf('trace.go')))).toEqual(['09:15:01 warning etcd-slow ×1']);
  });
});

describe('time', () => {
  it('assumes the latest year that is not in the future, and says so', async () => {
    expect(await timesOf(at('0312', '09:00:00'))).toEqual(['2026-03-12T09:00:00.000']);
    expect(await timesOf(at('0110', '09:00:00'))).toEqual(['2027-01-10T09:00:00.000']);
    expect((await investigate(at('0312', '09:00:00'))).notes.map((note) => note.code)).toEqual(['year-assumed']);
  });

  it.each([
    ['a trace', `${at('0312', '09:00:00')}${TRACE}`],
    ['a preamble', `Log file created at: 2021/03/12 09:00:00\n${at('0312', '09:00:00')}`],
    ['a wrapper', `2021-03-12T09:00:00.1Z ${at('0312', '09:00:00')}`],
    ['a trace rather than a wrapper', WRAPPERS.CRI(`${at('0312', '09:00:00')}${TRACE}`)],
  ])('takes the year from %s', async (_, text) => {
    expect(await timesOf(text)).toContain('2021-03-12T09:00:00.000');
    expect((await scan(text)).clock.yearAssumed).toBe(false);
  });

  it('crosses New Year, in either direction, and when the year is learnt afterwards', async () => {
    const text = at('1231', '23:59:59') + at('0101', '00:00:01') + at('1231', '23:59:58') + TRACE;
    expect((await timesOf(text)).slice(0, 3)).toEqual([
      '2020-12-31T23:59:59.000',
      '2021-01-01T00:00:01.000',
      '2020-12-31T23:59:58.000',
    ]);
  });

  it('moves to a leap year for 29 February', async () => {
    expect(await timesOf(at('0228', '23:00:00') + at('0229', '01:00:00'))).toEqual([
      '2024-02-28T23:00:00.000',
      '2024-02-29T01:00:00.000',
    ]);
  });

  it('crosses midnight where headers have lost their date', async () => {
    expect((await timesOf(`${at('0312', '23:59:59')}00:00:01.000000 1 a.go:1] x`))[1]).toBe('2026-03-13T00:00:01.000');
  });

  it('reads zoned times as UTC, except among klog lines, whose wall clock they share', async () => {
    const zap = '{"level":"warn","ts":"2026-03-12T09:00:01.000+0200","msg":"x"}\n';
    expect([await timesOf(zap), (await scan(zap)).clock.zone]).toEqual([['2026-03-12T07:00:01.000'], 'UTC']);
    expect((await timesOf(at('0312', '09:00:00') + zap))[1]).toBe('2026-03-12T09:00:01.000');
  });
});

describe('a log that grows', () => {
  it('names no component for a half-written line that turns out to be something else', async () => {
    const half = `${'x'.repeat(600)} W0312 09:00:00.000000 1 dispatcher.go:1]`;
    const source = new TextSource('test.log', half);
    const log = new ObservedLog(source);
    await log.scan();
    expect(log.components()).toEqual(['kube-apiserver']);
    source.extendTo(`${half}{"log":"other`);
    await log.scan();
    expect(log.components()).toEqual([]);
  });
});
