import { describe, expect, it } from 'vitest';
import { compare, investigateTexts, markdownReport, type Investigation } from '../../server/src';
import { NOW, SAMPLE, times } from './support';

const HOUR = 3_600_000;

/** A klog line whose microseconds follow from its second, and from the replica that wrote it. */
function line(level: string, second: number, file: string, message: string, replica = 0) {
  const clock = new Date(second * 1000).toISOString().slice(14, 19);
  const micros = 100_001 + ((second * 7919) % 800_000) + replica;
  return `${level}0312 09:${clock}.${micros}       1 ${file}:42] ${message}\n`;
}

const start = (at: number, replica = 0) =>
  line('I', at, 'server.go', 'Version: v1.29.4', replica) +
  line('I', at + 2, 'secure_serving.go', 'Serving securely on [::]:6443', replica);
const chatter = (from: number, to: number, replica = 0) =>
  times(to - from, (at) => line('I', at, 'cacher.go', `Synced ${at}`, replica), 1, from);
const outage = (from: number, to: number, replica = 0) =>
  times(to - from, (at) => line('E', at, 'status.go', 'etcdserver: no leader', replica), 1, from);

/** An apiserver that loses etcd for a minute, and is restarted later. */
const RUN = start(0) + chatter(3, 100) + outage(100, 160) + chatter(160, 300) + start(310) + chatter(313, 400);

/** Cuts a log between its records. */
const part = (text: string, from: number, to?: number) =>
  text
    .split(/^(?=[IWEF]\d{4} )/m)
    .slice(from, to)
    .join('');
const only = (text: string, levels: RegExp) => (text.match(/.*\n/g) ?? []).filter((each) => levels.test(each)).join('');
const asCri = (text: string, year = 2026) => text.replace(/^(?=.)/gm, `${year}-03-12T09:00:00.000000001Z stderr F `);
const asPod = (text: string, pod: string) => text.replace(/^(?=.)/gm, `[pod/${pod}/kube-apiserver] `);

function investigate(texts: string[], shifts: { file: string; shift: number }[] = []) {
  return investigateTexts(
    texts.map((text, n) => ({ name: `logs/${'abcd'[n]}.log`, text })),
    { now: NOW, shifts },
  );
}

function resultOf({ incidents, recordCount }: Investigation) {
  const facts = incidents.map(({ title, severity, count, ongoing, why, start, end, members }) => {
    return { title, severity, count, ongoing, why, lasted: Math.round(end - start), members: members.length };
  });
  return { facts, recordCount };
}

const notesOf = ({ notes }: Investigation) => notes.filter(({ code }) => code === 'duplicate-records');

describe.each([
  ['a restart', RUN],
  ['the sample', SAMPLE],
])('the records of %s count once', (_, log) => {
  const count = log.split(/^(?=[IWEF]\d{4} )/m).length;
  const [third, twoThirds] = [Math.floor(count / 3), Math.floor((2 * count) / 3)];
  it.each([
    ['a copy', [log, log]],
    ['three copies', [log, log, log, log]],
    ['an earlier copy', [part(log, 0, twoThirds), log]],
    ['overlapping captures', [part(log, 0, third + 5), part(log, third)]],
    ['a capture that joins two others', [part(log, 0, third), part(log, third), part(log, third - 4, third + 4)]],
    ['a file of the runtime', [log, asCri(log)]],
    ['a file for each severity', [only(log, /^E/), log, only(log, /^[EW]/)]],
    ['all errors, beside a short capture', [only(log, /^E/), part(log, 0, twoThirds), part(log, third)]],
  ])('with %s', async (_, texts) => {
    const found = await investigate(texts);
    expect(resultOf(found)).toEqual(resultOf(await investigate([log])));
    expect(notesOf(found)).not.toEqual([]);
  });
});

it('says so in a note and in the verdict, and does not double the count', async () => {
  const found = await investigate([chatter(0, 20), chatter(0, 30)]);
  expect(notesOf(found)).toMatchObject([
    { source: 0, message: '20 records of a.log are also in b.log, and counted once.' },
  ]);
  expect(found.verdict.text).toMatch(/^Nothing found in 30 records.* Counted once: 20 records repeated in a\.log\.$/);
  expect(markdownReport(found, false)).toContain(': 30 records');
});

it('answers for a duplicate as for its original', async () => {
  const found = await investigate([SAMPLE, SAMPLE]);
  const answers = (source: number) =>
    Array.from({ length: found.logs[0].count }, (_, record) => {
      const ref = { source, record };
      return [found.incidentsOf(ref).map(({ rank }) => rank), found.requestOf(ref)?.record, found.routineReason(ref)];
    });
  expect(answers(1)).toEqual(answers(0));
  expect([0, 1].map((source) => found.isDuplicate({ source, record: 3 }))).toEqual([false, true]);
});

it('shows no change when a run is compared with itself and a copy', async () => {
  const [once, twice] = [await investigate([RUN]), await investigate([RUN, RUN, RUN, RUN])];
  expect((await compare(once, twice)).messages).toEqual((await compare(once, once)).messages);
});

it('drops the last record of a copy that was cut in its middle', async () => {
  const cut = RUN.slice(0, RUN.lastIndexOf('no leader'));
  expect(resultOf(await investigate([RUN, cut]))).toEqual(resultOf(await investigate([RUN])));
});

it('keeps a whole record whose twin was cut', async () => {
  const cut = chatter(0, 50) + outage(50, 51).slice(0, -20);
  const { incidents } = await investigate([cut, chatter(45, 50) + outage(50, 51)]);
  expect(incidents.map(({ kind }) => kind)).toContain('etcd-error');
});

it('finds errors that span a capture of all levels', async () => {
  const errors = outage(0, 100) + outage(180, 200) + outage(300, 400);
  const found = await investigate([errors, chatter(150, 180) + outage(180, 200) + chatter(200, 230)]);
  expect(found.recordCount).toBe(280);
});

it('moves both twins when one is shifted', async () => {
  const plain = await investigate([RUN]);
  const found = await investigate([RUN, part(RUN, 50, 200)], [{ file: 'logs/b.log', shift: HOUR }]);
  expect(resultOf(found)).toEqual(resultOf(plain));
  expect(found.incidents[0].start - plain.incidents[0].start).toBe(HOUR);
  expect(found.notes.map(({ code }) => code)).not.toContain('clock-offset');
});

it('takes the year from the twin that knows it', async () => {
  const found = await investigate([
    asCri(line('I', 1, 'other.go', 'Hello'), 2025),
    RUN,
    asCri(part(RUN, 0, 200), 2023),
  ]);
  expect(found.incidents.map(({ start, count }) => [new Date(start).getUTCFullYear(), count])).toEqual([
    [2023, 60],
    [2023, 1],
  ]);
});

it('finds one pod of a file that holds several', async () => {
  const both = asPod(RUN, 'api-1') + asPod(outage(100, 160, 1), 'api-2');
  expect(resultOf(await investigate([both, part(RUN, 0, 200)]))).toEqual(resultOf(await investigate([both])));
});

it('counts a line as often as one log has it', async () => {
  const log = outage(0, 10) + outage(9, 10);
  expect((await investigate([log, log])).incidents).toMatchObject([{ count: 11 }]);
});

const inMilliseconds = (log: string) => log.replace(/\d{3}(?= {7}1 )/g, '000');

it('merges a copy whose times are in milliseconds', async () => {
  const log = inMilliseconds(RUN);
  expect(resultOf(await investigate([log, log]))).toEqual(resultOf(await investigate([log])));
});

const LOGFMT = times(30, (n) => `time="2026-03-12T09:00:${10 + n}Z" level=error msg="etcdserver: no leader"\n`);
const UNTIMED = '[ERROR] plugin/errors: 2 example.com. A: read udp: i/o timeout\n'.repeat(30);

it('merges a varied copy whose times are whole seconds', async () => {
  const log = LOGFMT.replace(
    /:(\d\d)Z" level=error msg="/g,
    (start, second) => `${start}step ${'abcdefghij'[second % 10]}: `,
  );
  expect((await investigate([log, log])).recordCount).toBe(30);
});

it('merges the sections without precise times of files that are twins', async () => {
  const dump = asPod(UNTIMED, 'dns') + asPod(LOGFMT, 'tool') + asPod(RUN, 'api');
  expect(resultOf(await investigate([dump, dump]))).toEqual(resultOf(await investigate([dump])));
});

it.each([
  ['a microsecond apart', outage(0, 60), outage(0, 60, 1)],
  ['at times that meet now and then', outage(0, 60), times(60, (at) => outage(at, at + 1, at % 3))],
  ['with other texts at the same times', outage(0, 60), outage(0, 60).replaceAll('no leader', 'no leader yet')],
  ['in one millisecond', inMilliseconds(outage(1, 2)), inMilliseconds(outage(1, 2))],
  ['on another day', outage(0, 60), outage(0, 60).replaceAll('E0312', 'E0313')],
  ['in whole seconds', LOGFMT, LOGFMT],
  ['without times', UNTIMED, UNTIMED],
])('keeps replicas apart that write %s', async (_, one, other) => {
  const found = await investigate([one, other]);
  expect([notesOf(found), found.recordCount]).toEqual([[], 2 * found.logs[0].count]);
});
