import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import configuration from '../../syntaxes/language-configuration.json';
import { grammar, scoped } from './tokenize';

const ERROR = 'token.error-token';
const WARNING = 'token.warn-token';
const KEY = 'support.variable.key';
const DURATION = 'constant.numeric.duration';
const header = (severity) => `${severity}0312 09:15:02.123456       1 store.go:42]`;

const TRACE = [
  `${header('I')} Trace[7]: "Update" accept:application/json, */*,client:::1,name:job-5s,verb:PUT (12-Mar-2024 09:15:01.000) (total time: 900ms):`,
  'Trace[7]: ---"Conversion done" 20ms (09:15:01.020)',
  'Trace[7]: ["GuaranteedUpdate etcd3" key:/secrets/ns/a 879ms (09:15:01.021)',
  'Trace[7]:  ---"Txn call failed" err:context canceled 800ms (09:15:01.830)]',
  'Trace[7]: [900.4ms] [900.4ms] END',
  `${header('W')} "Retrying" delay="1m2.5s"`,
];
const LAYOUTS = {
  plain: (lines) => lines.join('\n'),
  flattened: (lines) => lines.join(' '),
  CRI: (lines) => lines.map((line) => `2024-03-12T09:15:02.1234Z stderr F ${line}`).join('\n'),
  journal: (lines) => lines.map((line) => `Mar 12 09:15:02 node-1 k3s[812]: ${line}`).join('\n'),
  'kubectl --prefix': (lines) => lines.map((line) => `[pod/api-0/kube-apiserver] ${line}`).join('\n'),
};

describe('a header', () => {
  it.each([
    ['I', 'info', [], []],
    ['W', 'warning', [header('W')], []],
    ['E', 'error', [], [header('E')]],
    ['F', 'fatal', [], [header('F')]],
  ])('with severity %s is split and coloured as %s', (letter, level, warnings, errors) => {
    const line = `${header(letter)} text`;
    expect(scoped(line, `meta.severity.${level}`)).toEqual([letter]);
    expect(scoped(line, 'meta.time')).toEqual(['0312 09:15:02.123456']);
    expect(scoped(line, 'meta.pid')).toEqual(['1']);
    expect(scoped(line, 'meta.source')).toEqual(['store.go:42]']);
    expect(scoped(line, WARNING)).toEqual(warnings);
    expect(scoped(line, ERROR)).toEqual(errors);
  });

  it.each(['E20240312 09:15:02.123456 12345 a.cc:7]', 'E0312 09:15:02.123456 dir/a.go:7]'])('may read %s', (text) => {
    expect(scoped(`${text} text`, ERROR)).toEqual([text]);
  });

  it('is found inside a Docker entry', () => {
    const line = JSON.stringify({ log: `${header('E')} "Failed" pod="a"\n`, stream: 'stderr' });
    expect(scoped(line, ERROR)).toEqual([header('E')]);
    expect(scoped(line, KEY)).toEqual(['"log"', 'pod', '"stream"']);
  });

  it('is found on every record of the sample, flattened or not', () => {
    const text = fs.readFileSync(new URL('../../samples/kube-apiserver.log', import.meta.url), 'utf8');
    const headers = text.match(/^[IWEF]\d{4} [^\]]+\]/gm);
    expect(scoped(text, 'meta.header')).toEqual(headers);
    expect(scoped(text.replaceAll('\n', ' '), 'meta.header')).toEqual(headers);
  });
});

describe.each(Object.entries(LAYOUTS))('in the %s layout', (_name, layOut) => {
  it('a trace has its parts', () => {
    const text = layOut(TRACE);
    expect(scoped(text, 'comment.other.trace-id')).toEqual(Array(5).fill('Trace[7]:'));
    expect(scoped(text, 'entity.name.function.trace')).toEqual(['"Update"']);
    expect(scoped(text, 'entity.name.function.span')).toEqual(['"GuaranteedUpdate etcd3"']);
    expect(scoped(text, 'entity.name.function.step')).toEqual(['"Conversion done"', '"Txn call failed"']);
    expect(scoped(text, KEY)).toEqual(['accept', 'client', 'name', 'verb', 'key', 'delay']);
    expect(scoped(text, `${DURATION}.total`)).toEqual(['900ms']);
    expect(scoped(text, DURATION)).toEqual(['900ms', '20ms', '879ms', '800ms', '900.4ms', '900.4ms', '1m2.5s']);
    expect(scoped(text, 'comment.other.trace-end')).toEqual(['END']);
    expect(scoped(text, ERROR)).toEqual(['err']);
    expect(scoped(text, WARNING)).toEqual([header('W')]);
  });

  it.each(['cut "short', 'cut "short\\', 'Trace[7]: ---"cut', 'Trace[7]: "cut'])('%s spares the next record', (cut) => {
    const text = layOut([`${header('I')} ${cut}`, `${header('E')} plain pod="a"`]);
    expect(scoped(text, ERROR)).toEqual([header('E')]);
    expect(scoped(text, KEY)).toEqual(['pod']);
    expect(scoped(text, 'string').at(-1)).toBe('"a"');
  });
});

describe('a message', () => {
  it('has keys, strings, URLs and durations', () => {
    const error = String.raw`"Post \"https://a.svc:443/v?timeout=10s\": x=1 after 980µs\\"`;
    const line = `${header('E')} "Failed" err=${error} audit-ID="a-5s" cpu=100m`;
    expect(scoped(line, KEY)).toEqual(['err', 'audit-ID', 'cpu']);
    expect(scoped(line, 'string')).toEqual(['"Failed"', error, '"a-5s"']);
    expect(scoped(line, 'markup.underline.link')).toEqual(['https://a.svc:443/v?timeout=10s']);
    expect(scoped(line, DURATION)).toEqual(['980µs']);
  });

  it.each([
    ['{"level":"warn","msg":"slow"}', WARNING, ['"warn"']],
    ['{"level":"error","msg":"lost"}', ERROR, ['"error"']],
    ['time="x" level=error msg="lost"', ERROR, ['error']],
    ['2020-03-12 09:15:02.123456 W | etcdserver: slow', WARNING, ['W']],
    ['{"ts":1.5,"caller":"a.go:7","msg":"Failed","err":"x"}', ERROR, ['{"ts":1.5']],
    ['{"ts":1.5,"caller":"a.go:7","msg":"Retrying","v":0,"err":"x"}', ERROR, []],
    ['{"ts":1,"caller":"a.go:7","msg":"a"} {"ts":2,"caller":"a.go:7","msg":"b","v":0}', ERROR, ['{"ts":1']],
    ['panic: runtime error', ERROR, ['panic:']],
    [`${header('I')} Observed a panic: nil map`, ERROR, ['Observed a panic']],
    ['goroutine 1 [running]:', 'entity.name.function.goroutine', ['goroutine 1 [running]:']],
    ['\t/src/a.go:12 +0x1d', 'comment.other.frame', ['/src/a.go:12 +0x1d']],
    ['2026-03-12T09:00:00Z\tERROR\tfailed\t{"name": "a"}', ERROR, ['ERROR']],
    ['2026-03-12T09:00:00Z\tERROR\tfailed\t{"name": "a"}', KEY, ['"name"']],
    ['1.6e+09 WARN slow', WARNING, ['WARN']],
    ['time=2026-03-12T09:00:00Z level=ERROR msg=failed', ERROR, ['ERROR']],
    ['FATA[0000] failed', ERROR, ['FATA']],
    ['[ERROR] plugin/errors: 2 a. A: timeout', ERROR, ['ERROR']],
    ['\t[WARNING Swap]: swap is on', WARNING, ['WARNING']],
    ['X Exiting due to GUEST_START: failed', ERROR, ['Exiting due to GUEST_START']],
  ])('%s marks %s', (line, scope, expected) => {
    expect(scoped(line, scope)).toEqual(expected);
  });
});

describe.each(['', '"', 'Trace[7]: '])('a hostile line that starts with <%s>', (start) => {
  const PIECES = [
    'a',
    '1',
    ' ',
    '\t',
    '"',
    ' "',
    '\\',
    '\\"',
    'a=',
    ',a',
    '1m',
    '1.',
    'http://',
    '[pod/',
    '---"',
    ' ["',
  ];
  const RECORD_PIECES = ['Trace[1', 'E0312 09:15:02.1 ', '{"ts":1,"caller":', '(started: ', 'goroutine 1 ['];

  it.each([...PIECES, ...RECORD_PIECES])('and repeats <%s> is tokenized to its end', (piece) => {
    const line = start + piece.repeat(100_000 / piece.length);
    // The limit is checked between tokens, so a header at the end exposes a slow search before it.
    const { stoppedEarly, tokens } = grammar.tokenizeLine(`${line} ${header('E')} end`, null, 20_000);
    expect(stoppedEarly).toBe(false);
    expect(tokens.at(-2).scopes).toContain(`${ERROR}.k8s-klog`);
  });
});

// A pattern that backtracks too much makes Oniguruma give up on the rest of the line, without any error.
it.each(['', '"', '{"', '\t', '[pod/', 'Trace[7]: "', 'Trace[7]: "Get" ', 'E0312 09:15:02.1 1 ', 'goroutine 1 ['])(
  'a long name after <%s> does not hide the next record',
  (start) => {
    const line = `${start}${'long-name.'.repeat(6)} ${'longname'.repeat(8)}! ${header('W')} end`;
    expect(scoped(line, WARNING)).toEqual([header('W')]);
  },
);

it('a word is a whole audit id, webhook name or path segment', () => {
  const text = 'audit-id:ded0117f-8b50-4101,webhook:validate.example.com,url:/api/kube-system/pods.';
  expect(text.match(new RegExp(configuration.wordPattern, 'g')).join(' ')).toBe(
    'audit-id ded0117f-8b50-4101 webhook validate.example.com url api kube-system pods',
  );
});
