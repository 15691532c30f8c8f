// Which apiserver served each request, and whether its log went on meanwhile.
import { groupBy } from '../../util/collections';
import type { Interval } from '../../util/intervals';
import type { Ref, Request } from '../incident';
import type { Evidence } from './evidence';

/** Bounds the walk back through a log. */
const MOST_RECORDS = 5000;
/** A log that wrote this many records in the last two seconds would not fall silent by chance. */
const CHATTY = { records: 10, ms: 2000 };
const SILENT_SHARE = 0.8;

/** The requests of each apiserver, by their end. An audit log belongs to the apiserver if there is only one. */
export function requestsByServer({ requests, programOf }: Evidence): Request[][] {
  const served = requests.filter(({ operation }) => operation.role !== 'client');
  const groups = [...groupBy(served, programOf).values()];
  const logged = groups.filter((group) => group.some(({ operation }) => operation.role !== 'audit'));
  return logged.length === 1 && groups.length === 2 ? [served] : groups;
}

export interface Silence {
  /** Whether most of the period passed without a record. */
  isSilent: boolean;
  /** Whether the log had been busy until then. */
  isSudden: boolean;
}

/** How silent the writer of `after`, a record from after `period`, was during that period. */
export function silenceIn(period: Interval, after: Ref, { programOf, timeOf }: Evidence): Silence {
  const program = programOf(after);
  let [length, later, before] = [0, period.end, 0];
  const silenceOf = (longest: number): Silence => ({
    isSilent: longest >= SILENT_SHARE * (period.end - period.start),
    isSudden: before >= CHATTY.records,
  });
  for (let record = after.record; record >= 0; record--) {
    const ref = { source: after.source, record };
    if (after.record - record > MOST_RECORDS) return silenceOf(length);
    const time = programOf(ref) === program ? timeOf(ref) : NaN;
    if (!(time < later)) continue;
    length = Math.max(length, later - Math.max(time, period.start));
    later = Math.max(time, period.start);
    if (time < period.start - CHATTY.ms || (time < period.start && ++before >= CHATTY.records)) break;
  }
  return silenceOf(Math.max(length, later - period.start));
}
