// What must hold for any text at all. The test suite checks it briefly; `npm run fuzz` for as long as you like.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  attribute,
  comparePositions,
  DocumentInput,
  explain,
  FileDocument,
  foldsOf,
  headlineRange,
  highlightsOf,
  hoverAt,
  Investigation,
  jsonReport,
  marksIn,
  ObservedLog,
  parseTrace,
  problemsOf,
  selectionFor,
  textReport,
  TextSource,
  traceFields,
  View,
  type LogDocument,
  type Range,
} from '../../server/src';
// eslint-disable-next-line no-restricted-imports -- It is the language server's class, so the core cannot export it.
import { OpenDocument } from '../../server/src/lsp/openDocument';
import { DAMAGE, DUMP, NEIGHBOURS, NEWEST_FIRST, RESHAPED, WRAPPERS } from './forms';
import { NOW, recordsOf, run, SAMPLE, scan, textsOf } from './support';

const RECORDS = [SAMPLE, run('webhooks-1.18'), run('lease-webhook'), run('json'), run('slow-disk', 'etcd')]
  .flatMap((text) => text.split(/^(?=[IWEF]\d{4} |\{)/m).slice(1))
  .concat(
    'E1225 09:15:02.123456       1 a.go:7] "naïve 😀" err=<\n\tone\n > n=1\n',
    'panic: x\ngoroutine 1 [running]:\n\t/a.go:1\n',
  );
const SHARDS = [
  '\n',
  '\r',
  '\r\n',
  ' ',
  '\t',
  '"',
  '\\',
  '\\n',
  '[',
  ']',
  ']]',
  '{',
  '(',
  ':',
  ',',
  '=<',
  '😀',
  '\0',
  '\x1b[0m',
  'Trace[1]: ',
  '---"',
  '["',
  ' END',
  ' 5ms (09:00:00.000)',
  ' (total time: ',
  ' stderr P ',
  'I0229 23:59:59.999999 1 a.go:1] ',
  '{"log":"',
  '==> a <==\n',
  '}',
  "'",
  '---\n',
  '\n- ',
  '"msg":',
  'time,message\n',
];

const anyRecord = fc.oneof(
  { arbitrary: fc.constantFrom(...RECORDS), weight: 3 },
  { arbitrary: fc.constantFrom(...NEIGHBOURS), weight: 1 },
);
const cleanLog = fc
  .array(fc.tuple(anyRecord, fc.integer({ min: 1, max: 4 })), { minLength: 1, maxLength: 6 })
  .map((records) => records.map(([record, times]) => record.repeat(times)).join(''));
const edit = fc.record({
  at: fc.nat(),
  cut: fc.oneof(fc.constant(0), fc.nat(80)),
  text: fc.oneof(fc.constantFrom(...SHARDS), fc.string()),
});
const applyEdit = (text: string, { at, cut, text: inserted }) =>
  text.slice(0, at % (text.length + 1)) + inserted + text.slice((at % (text.length + 1)) + cut);
const form = fc.constantFrom(
  ...Object.values({ ...WRAPPERS, ...NEWEST_FIRST, ...DAMAGE, ...RESHAPED }),
  (text: string) => text,
);
const anyLog = fc
  .tuple(fc.constantFrom('', '', '', DUMP), cleanLog, form, fc.array(edit, { maxLength: 6 }))
  .map(([dump, text, rewrite, edits]) => edits.reduce(applyEdit, dump + rewrite(text)));

function everything(log: ObservedLog) {
  const investigation = new Investigation([log]);
  const records = recordsOf(log).map(({ index, text, map }) => [
    text,
    map.ranges(0, text.length),
    log.time(index),
    log.level(index),
    log.writer(index),
    log.entry(index)?.id,
  ]);
  const timings = Array.from({ length: log.timings.count }, (_, row) => log.timings.at(row));
  timings.sort((a, b) => a.record - b.record);
  return { records, timings, layout: log.layout, json: jsonReport(investigation), text: textReport(investigation) };
}

/** The file's lines, with a space for each character that a record holds. */
function uncovered(text: string, log: ObservedLog) {
  const lines = text.split(/\r\n|\r|\n/).map((line) => line.split(''));
  for (const record of recordsOf(log)) {
    for (const { start, end } of record.map.ranges(0, record.text.length)) {
      assert(start.line === end.line && end.character <= lines[start.line].length, 'a range lies outside its line');
      assert(!lines[start.line].slice(start.character, end.character).includes(''), 'a character is in two records');
      lines[start.line].fill('', start.character, end.character);
    }
  }
  return lines.map((line) => line.join(''));
}

function rangesOf(document: LogDocument) {
  const { investigation } = document;
  const whole = { start: { line: 0, character: 0 }, end: { line: 1e9, character: 0 } };
  const records = Array.from({ length: document.rowCount }, (_, row) => document.show(row));
  return [
    ...marksIn(document, whole).map((mark) => mark.range),
    ...records.flatMap((shown) => {
      explain(investigation, shown.ref, 'test.log');
      const hover = hoverAt(investigation, { ...shown, offset: shown.record.text.length >> 1 });
      const parts = [...highlightsOf(investigation, shown), ...(hover ? [hover] : [])];
      return [headlineRange(shown), ...parts.flatMap(({ start, end }) => shown.map.ranges(start, end))];
    }),
    ...foldsOf(document, 5000).map(({ first, last }) => ({
      start: { line: first, character: 0 },
      end: { line: last, character: 0 },
    })),
  ];
}

function assertWithin(text: string, ranges: Range[]) {
  const lines = text.split(/\r\n|\r|\n/);
  for (const range of ranges) {
    assert(comparePositions(range.start, range.end) <= 0, 'a range ends before it starts');
    for (const { line, character } of [range.start, range.end])
      assert(character >= 0 && character <= lines[line]?.length, 'a range lies outside the text');
  }
}

export const PROPERTIES = {
  'any chunking gives the same result': fc.asyncProperty(
    anyLog,
    fc.integer({ min: 1, max: 300 }),
    async (text, size) => {
      assert.deepEqual(everything(await scan(text, size)), everything(await scan(text)));
    },
  ),

  'a log that grows equals a fresh scan': fc.asyncProperty(
    anyLog,
    fc.array(fc.nat(), { maxLength: 5 }),
    async (text, cuts) => {
      const source = new TextSource('test.log', '');
      const log = new ObservedLog(source, NOW);
      for (const end of [...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length]) {
        assert(source.extendTo(text.slice(0, end)));
        await log.scan();
      }
      assert.deepEqual(everything(log), everything(await scan(text)));
    },
  ),

  'no character is in two records': fc.asyncProperty(anyLog, async (text) => {
    uncovered(text, await scan(text));
  }),

  'nothing but white space is lost where there is no wrapper': fc.asyncProperty(anyLog, async (text) => {
    const log = await scan(text);
    fc.pre(!log.isWrapped);
    assert.equal(uncovered(text, log).join('').trim(), '');
  }),

  'any edits give what a fresh scan gives': fc.asyncProperty(
    anyLog,
    fc.array(fc.tuple(edit, fc.constantFrom('edit', 'append', 'append unseen', 'rewrite')), { maxLength: 5 }),
    async (text, edits) => {
      const document = OpenDocument.create('test.log', 'k8s-klog', 0, text);
      const input = new DocumentInput(document);
      let expected = text;
      for (const [{ at, cut, text: inserted }, how] of edits) {
        if (how !== 'append unseen') await input.scan({});
        const model = TextDocument.create('test.log', 'k8s-klog', 0, expected);
        const from = how === 'edit' ? at % (expected.length + 1) : expected.length;
        const range = { start: model.positionAt(from), end: model.positionAt(from + cut) };
        const change = how === 'rewrite' ? { text: expected + inserted } : { range, text: inserted };
        expected = TextDocument.update(model, [change], 1).getText();
        OpenDocument.update(document, [change], document.version + 1);
        assert.deepEqual([document.getText(), document.end], [expected, model.positionAt(Infinity)]);
      }
      assert.deepEqual(
        everything(await input.scan({})),
        everything(await new DocumentInput(OpenDocument.create('test.log', 'k8s-klog', 0, expected)).scan({})),
      );
    },
  ),

  'every range for the editor is valid, in the file and in its restored view': fc.asyncProperty(
    anyLog,
    async (text) => {
      const investigation = new Investigation([await scan(text)]);
      const file = new FileDocument(investigation);
      const view = new View(investigation, await selectionFor({ kind: 'restored' }, investigation));
      assertWithin(text, [
        ...rangesOf(file),
        ...problemsOf({ uri: 'test.log', document: file }, true, () => undefined).map(({ range }) => range),
      ]);
      assertWithin(view.text(), rangesOf(view));
    },
  ),

  'wrapping and reading equals reading': fc.asyncProperty(
    cleanLog,
    fc.constantFrom(...Object.keys(WRAPPERS)),
    async (rest, name) => {
      // A prefix is learnt from the first header behind it.
      const text = RECORDS[0] + rest;
      assert.deepEqual(await textsOf(WRAPPERS[name](text)), await textsOf(text));
    },
  ),

  'a log that is saved newest first has the same records': fc.asyncProperty(
    cleanLog,
    fc.constantFrom(...Object.keys(NEWEST_FIRST)),
    async (rest, name) => {
      const text = RECORDS[0] + rest + RECORDS[0];
      assert.deepEqual((await textsOf(NEWEST_FIRST[name](text))).reverse(), await textsOf(text));
    },
  ),

  "a trace's parts lie in its text, and its segments cover its time": fc.asyncProperty(
    fc.constantFrom(...RECORDS.filter((record) => /^I.*Trace\[/.test(record))),
    fc.array(edit, { maxLength: 8 }),
    async (record, edits) => {
      const text = edits.reduce(applyEdit, record.slice(record.indexOf('Trace[')));
      const trace = parseTrace(text);
      fc.pre(trace !== undefined);
      for (const { item } of trace.lines) {
        const fields = item ? traceFields(item) : [];
        for (const { valueStart, valueEnd, value } of fields) assert.equal(text.slice(valueStart, valueEnd), value);
        if (item) assert.equal(text.slice(item.nameStart, item.nameStart + item.name.length), item.name);
      }
      const { segments } = attribute(trace);
      segments.forEach((segment, n) =>
        assert(segment.start === (segments[n - 1]?.end ?? 0) && segment.end > segment.start),
      );
      assert.equal(segments.at(-1)?.end ?? 0, trace.root.duration);
    },
  ),
};
