// Decides whether two streams come from one process. Replicas share a record now and then by chance, while of two
// captures one holds all that the other has for the time that both cover.
import { shapeOf } from '../../catalogue/shape';
import { shiftYears, yearsTo } from '../../log/time';
import type { ObservedLog } from '../../observe/observedLog';
import { firstIndex, sorted } from '../../util/search';
import { microseconds, type Stream } from './stream';

/** A wrapper may time or split a few records differently, so this share of them may be missing. */
const MISSING_SHARE = 0.1;
/** Times in milliseconds are evidence only if this many differ in their fraction. One in microseconds is enough. */
const MILLISECOND_TIMES = 3;
/** Whole seconds are evidence only if there are this many, and a larger sample has this many different messages. */
const VARIED = { seconds: 20, samples: 100, shapes: 8 };
/** The text is compared for this many records, and for as many of those above Info. */
const SAMPLES = 8;
/** A text is looked for among this many records of its time. */
const MOST_AT_ONE_TIME = 50;

/** A stream's records that have a time, in an order that does not depend on its file. */
export interface OrderedStream {
  log: ObservedLog;
  records: Uint32Array;
  /** In microseconds, for each of `records`. */
  times: Float64Array;
}

/** `copies[n]` is the same record as `originals[n]`. */
export interface SharedRecords {
  copies: number[];
  originals: number[];
}

export function inOrder({ log, records }: Stream): OrderedStream {
  const timed = Array.from(records).filter((record) => !Number.isNaN(log.time(record)));
  sorted(timed, (a, b) => log.time(a) - log.time(b) || compareFacts(log, a, log, b));
  const ordered = Uint32Array.from(timed);
  return { log, records: ordered, times: new Float64Array(ordered).map((record) => microseconds(log.time(record))) };
}

/** Undefined unless the streams certainly come from one process. */
export function sharedRecords(copyInOwnYear: OrderedStream, original: OrderedStream): SharedRecords | undefined {
  const copy = inYearOf(original, copyInOwnYear);
  const [ofCopy, ofOriginal] = [during(original, copy), during(copy, original)];
  const pairs =
    ofCopy.records.length <= ofOriginal.records.length ? pair(ofCopy, ofOriginal) : pair(ofOriginal, ofCopy)?.reverse();
  if (!pairs) return undefined;
  const [copies, originals] = pairs;
  const all = [...copies.keys()];
  const loud = all.filter((n) => copy.log.level(copies[n]) !== 'info');
  const isSame = (n: number): boolean =>
    haveSameText(copy.log, copies[n], original.log, originals[n]) ||
    findByText(copy.log, copies[n], original, original.log.time(originals[n])) !== undefined;
  const agrees = (samples: number): boolean => [loud, all].every((list) => sampleOf(list, samples).every(isSame));
  const isCertain =
    agrees(SAMPLES) && (hasPreciseTimes(copy.log, copies) || (isVaried(copy.log, copies) && agrees(VARIED.samples)));
  return isCertain ? withCutEnds({ copies, originals }, copy, original) : undefined;
}

/** Orders records of one time by what the index knows of them. */
function compareFacts(log: ObservedLog, record: number, otherLog: ObservedLog, other: number): number {
  return (
    compareText(log.site(record), otherLog.site(other)) ||
    compareText(log.level(record), otherLog.level(other)) ||
    compareText(log.entry(record)?.id ?? '', otherLog.entry(other)?.id ?? '')
  );
}

function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** A log that does not give its year may have assumed another than its twin. */
function inYearOf(other: OrderedStream, stream: OrderedStream): OrderedStream {
  const isAssumed = stream.log.clock.yearAssumed || other.log.clock.yearAssumed;
  const years = isAssumed ? yearsTo(stream.times[0] / 1000, other.times[0] / 1000) : 0;
  return years
    ? { ...stream, times: stream.times.map((time) => microseconds(shiftYears(time / 1000, years))) }
    : stream;
}

/** The part of `stream` from the time that `other` covers. */
function during(other: OrderedStream, { log, records, times }: OrderedStream): OrderedStream {
  const from = firstIndex(times.length, (n) => times[n] >= other.times[0]);
  const to = firstIndex(times.length, (n) => times[n] > other.times[other.times.length - 1]);
  return { log, records: records.subarray(from, to), times: times.subarray(from, to) };
}

/** The records of `few` that `many` has too, and their partners. Undefined if too many have none. */
function pair(few: OrderedStream, many: OrderedStream): number[][] | undefined {
  const [own, partners]: number[][] = [[], []];
  const mostMissing = Math.max(1, MISSING_SHARE * few.records.length);
  for (let n = 0, at = 0; n < few.records.length && at < many.records.length; n++) {
    const compareAt = (other: number): number =>
      many.times[other] - few.times[n] || compareFacts(many.log, many.records[other], few.log, few.records[n]);
    if (compareAt(at) < 0) at = firstIndex(many.records.length, (other) => compareAt(other) >= 0);
    if (at < many.records.length && compareAt(at) === 0) {
      own.push(few.records[n]);
      partners.push(many.records[at++]);
    } else if (n + 1 - own.length > mostMissing) return undefined;
  }
  return few.records.length - own.length <= Math.min(mostMissing, own.length) ? [own, partners] : undefined;
}

function hasPreciseTimes(log: ObservedLog, records: number[]): boolean {
  const fractions = new Set<number>();
  return records.some((record) => {
    const fraction = microseconds(log.time(record)) % 1_000_000;
    return fraction % 1000 > 0 || (fraction > 0 && fractions.add(fraction).size >= MILLISECOND_TIMES);
  });
}

/** Replicas repeat a few messages at one pace, or start together. They do not keep in step through a varied log. */
function isVaried(log: ObservedLog, records: number[]): boolean {
  return (
    new Set(records.map((record) => log.time(record))).size >= VARIED.seconds &&
    new Set(sampleOf(records, VARIED.samples).map((record) => shapeOf(log.record(record)))).size >= VARIED.shapes
  );
}

function sampleOf(items: number[], most: number): number[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, n) => items[Math.floor((n * items.length) / count)]);
}

/** The last record of a capture may be cut short, or end with the start of another. */
function haveSameText(log: ObservedLog, record: number, otherLog: ObservedLog, other: number): boolean {
  const both = [log.record(record), otherLog.record(other)];
  const isHeaderMoved = both.some(({ head }) => head.siteStart < 0);
  const [text, otherText] = both.map((each) => (isHeaderMoved ? each.message : each.text));
  const isAtEnd = record === log.count - 1 || other === otherLog.count - 1;
  return text === otherText || (isAtEnd && (text.startsWith(otherText) || otherText.startsWith(text)));
}

/** The record of `stream` at `time` that has this record's text. */
function findByText(log: ObservedLog, record: number, stream: OrderedStream, time: number): number | undefined {
  const { records, times } = stream;
  const from = firstIndex(times.length, (n) => times[n] >= microseconds(time));
  return records
    .subarray(from, from + MOST_AT_ONE_TIME)
    .find((other, n) => times[from + n] === microseconds(time) && haveSameText(log, record, stream.log, other));
}

/** A cut record may match another entry than the whole one. It can be a copy of that, but cannot stand for it. */
function withCutEnds(shared: SharedRecords, copy: OrderedStream, original: OrderedStream): SharedRecords {
  const { copies, originals } = shared;
  const last = copy.log.count - 1;
  const at = copy.records.lastIndexOf(last);
  if (at >= 0 && !copies.includes(last)) {
    const whole = findByText(copy.log, last, original, copy.times[at] / 1000);
    if (whole !== undefined) {
      copies.push(last);
      originals.push(whole);
    }
  }
  const end = originals.indexOf(original.log.count - 1);
  if (end >= 0 && copy.log.record(copies[end]).text.length > original.log.record(originals[end]).text.length) {
    copies.splice(end, 1);
    originals.splice(end, 1);
  }
  return shared;
}
