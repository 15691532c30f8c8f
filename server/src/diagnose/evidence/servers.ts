// Which apiserver served each request, and whether its log went on meanwhile.
import type { Program } from '../../catalogue/kind';
import { groupBy } from '../../util/collections';
import type { Interval } from '../../util/intervals';
import { firstIndex } from '../../util/search';
import type { Request } from '../incident';
import type { Evidence } from './evidence';

/** Only this many of a period's last records are looked at. */
const MOST_RECORDS = 5000;
/** A log that wrote this many records in the last two seconds would not fall silent by chance. */
const CHATTY = { records: 10, ms: 2000 };
const SILENT_SHARE = 0.8;

/** The requests of each apiserver, by their end. An audit log belongs to the apiserver if there is only one. */
export function requestsByServer({ requests }: Evidence): Request[][] {
  const served = requests.filter(({ operation }) => operation.role !== 'client');
  const groups = [...groupBy(served, ({ program }) => program).values()];
  const logged = groups.filter((group) => group.some(({ operation }) => operation.role !== 'audit'));
  return logged.length === 1 && groups.length === 2 ? [served] : groups;
}

export interface Silence {
  /** Whether most of the period passed without a record. */
  isSilent: boolean;
  /** Whether the log had been busy until then. */
  isSudden: boolean;
}

export function silenceIn({ start, end }: Interval, program: Program, { activity }: Evidence): Silence {
  const times = activity(program);
  const countBefore = (time: number): number => firstIndex(times.length, (n) => times[n] >= time);
  const [first, past] = [countBefore(start), countBefore(end)];
  let longest = 0;
  for (let n = Math.max(first, past - MOST_RECORDS); n <= past; n++)
    longest = Math.max(longest, (n < past ? times[n] : end) - (n > first ? times[n - 1] : start));
  return {
    isSilent: longest >= SILENT_SHARE * (end - start),
    isSudden: first - countBefore(start - CHATTY.ms) >= CHATTY.records,
  };
}
