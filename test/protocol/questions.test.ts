import { describe, expect, it } from 'vitest';
import { tgzOf } from '../unit/archives';
import { failOpen, line, run, SAMPLE, START } from '../unit/support';
import { cli, save } from './commandLine';

const sample = save('sample.log', SAMPLE);
const kubelet = save('node/kubelet.log', run('failing-pods', 'kubelet'));
save('node/containerd.log', run('failing-pods', 'containerd'));
const POD = 'shop/checkout-68d585f958-p7ppm';

const json = (...args) => JSON.parse(cli([...args, '--format', 'json']).stdout);
const text = (...args) => cli(args).stdout;

describe('patterns', () => {
  it('add up to the records, and each can be passed to filter', () => {
    const { patterns } = json('patterns', kubelet);
    expect(patterns.reduce((sum, { count }) => sum + count, 0)).toBe(json('check', kubelet).files[0].records);
    const [{ shape, count, location }] = patterns;
    const { records } = json('filter', '--pattern', shape, kubelet);
    expect([records.length, records[0].location]).toEqual([count, location]);
  });

  it('say in text how many rows are left out', () => {
    const { total } = json('patterns', kubelet);
    expect(text('patterns', '--limit', '2', kubelet)).toContain(`${total - 2} more rows; --limit ${total} shows all.`);
  });
});

describe('history', () => {
  it('has every record in JSON, and folds the repeats in text', () => {
    const { records, uids } = json('history', POD, 'node');
    expect([records.length, uids]).toEqual([
      json('filter', '--object', POD, 'node').total,
      ['c065d7a5-1e7d-4a1b-8e46-db7a8d8b62e2'],
    ]);
    expect(records[0]).toMatchObject({
      time: '2026-12-25T19:37:11.104',
      text: expect.stringContaining('SyncLoop ADD'),
    });
    expect(text('history', POD, 'node')).toMatch(/9 times, until 19:39:25\.303\n.*Error syncing pod/);
  });

  it('offers similar names for one that is unknown', () => {
    expect(cli(['history', 'checkout-68', 'node'])).toMatchObject({
      status: 0,
      stdout: `No record names checkout-68. Similar names: ${POD}.\n`,
    });
  });
});

describe('clients', () => {
  it('say when the log has only the slow requests', () => {
    expect(json('clients', sample)).toMatchObject({ onlySlow: true, summary: '26 slow requests from 7 clients.' });
    expect(text('clients', sample)).toMatch(/secret-rotator +7 +\? +\? +\? [^]*only the slow requests/);
  });

  it('say when it has no requests', () => {
    expect(text('clients', kubelet)).toMatch(/^No request is logged/);
  });
});

describe('runs and the baseline', () => {
  const usual = START + failOpen(100, 'connection refused', 'usual.test');
  const [good, bad] = [
    save('ci/1/api.log', usual),
    save('ci/2/api.log', usual + failOpen(200, 'connection refused', 'new.test')),
  ];
  save('ci/notes.txt', 'milk');

  it('takes the entries of one folder as the runs', () => {
    const { problems, notes } = json('runs', 'ci');
    expect(problems.map(({ webhook, counts }) => [webhook, counts])).toEqual([
      ['new.test', [0, 1]],
      ['usual.test', [1, 1]],
    ]);
    expect(notes).toEqual([expect.stringContaining('notes.txt')]);
    expect(text('runs', good, bad)).toMatch(/Only in some runs[^]*new\.test[^]*In every run[^]*usual\.test/);
  });

  it('notices the logs of one cluster', () => {
    expect(json('runs', kubelet, sample).notes).toEqual([expect.stringContaining('analyse them together')]);
  });

  it('fails only for what is new, and at the severity asked for', () => {
    const gate = (file, ...flags) => cli(['check', '--baseline', good, ...flags, file]).status;
    const strict = ['--fail-on', 'warning'];
    expect([gate(good, ...strict), gate(bad, ...strict), gate(bad)]).toEqual([0, 1, 0]);
    expect(gate(bad, ...strict, '--until', '09:02')).toBe(0);
    expect(gate(bad, ...strict, '--routine', 'failed calling webhook')).toBe(0);
  });

  it('names the regression in every format', () => {
    const { baseline, incidents } = json('check', '--baseline', good, bad);
    expect(baseline.regressions).toMatchObject([
      { change: 'new', incidents: [incidents.find(({ webhook }) => webhook === 'new.test').id] },
    ]);
    for (const format of ['text', 'markdown'])
      expect(text('check', '--format', format, '--baseline', good, bad)).toMatch(
        /New or worse than in the baseline: .*new\.test/,
      );
  });
});

describe('explain', () => {
  it('takes a location as check prints it, also within an archive', async () => {
    const archive = save('bundle.tgz', await tgzOf({ 'logs/api.log': SAMPLE }));
    const { title, location } = json('check', archive).incidents[0];
    expect(json('explain', `${location.path}:${location.line}:${location.column}`)).toMatchObject({
      title,
      record: { location },
    });
    expect(text('explain', `${sample}:${location.line + 1}`)).toMatch(
      /^etcd stalled[^]*sample\.log:179:1[^]*Check next/,
    );
  });
});

describe('filter', () => {
  it('prints whole records that meet every flag, with their context', () => {
    const file = save(
      'f.log',
      ['I one', 'E two', 'I three', 'E four'].map((each, n) => line(each[0], n, 'a.go', each.slice(2))).join(''),
    );
    const kept = (...flags) =>
      json('filter', ...flags, file).records.map(
        ({ location, isContext }) => `${location.line}${isContext ? '-' : ''}`,
      );
    expect(kept('--level', 'error')).toEqual(['2', '4']);
    expect(kept('--level', 'error', '--since', '09:00:02', '--context', '1')).toEqual(['3-', '4']);
    expect(kept('--regex', 't[wh]', '--hide-pattern', 'two')).toEqual(['3']);
    expect(text('filter', '--text', 'absent', file)).toBe('No record passes this filter.\n');
    expect(text('filter', '--incident', 'i1', sample).match(/^sample\.log:\d+:1: /gm)).toHaveLength(7);
  });
});

it.each([
  [['patterns', '--since', 'noon', sample], '"noon" is not a time'],
  [['check', '--since', '23:00', sample], 'The log does not have that time'],
  [['explain', `${sample}:9999`], 'sample.log has no record on line 9,999'],
  [['explain', 'node:3'], 'node is not one log'],
  [['filter', '--regex', '(', sample], 'Invalid regular expression'],
  [['filter', '--incident', 'i99', sample], 'There is no incident "i99"'],
  [['runs', sample], 'Choose two or more runs'],
  [['check', '--baseline', 'missing.log', sample], 'missing.log: no such file'],
])('%j gets one plain line', (args, message) => {
  const { status, stdout, stderr } = cli(args);
  expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringContaining(message)]]);
});

it.each([['patterns'], ['history', 'shop/db'], ['filter'], ['explain'], ['runs', sample], ['compare', sample]])(
  '%s redacts in text and JSON, and drives no terminal',
  (...args) => {
    const secret = 'correcthorsebattery';
    const file = save(
      'secret.log',
      line('E', 1, 'a.go', `"Login failed \u001b[2J" err="bad password: ${secret}" pod="shop/db"`),
    );
    const output = (...flags) => text(...args, ...flags, args[0] === 'explain' ? `${file}:1` : file);
    expect(output()).toContain(secret);
    for (const format of ['text', 'json']) {
      const redacted = output('--redact', '--format', format);
      expect([redacted.includes(secret), redacted.includes('\u001b'), redacted.includes('Not replaced')]).toEqual([
        false,
        false,
        true,
      ]);
    }
  },
);
