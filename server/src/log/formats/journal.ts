// The prefix of journalctl and syslog: `Feb 21 13:05:50 host program[pid]: `, or the same with a full date.
import { MONTHS, timeOfDay } from '../time';

export interface JournalPrefix {
  /** Month × 100 + day. 0 for a full date, which is in the origin's stamp. */
  date: number;
  timeOfDay: number;
  /** Such as `kubelet[812]`. */
  process: string;
}

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:\.\d{1,9})?`;
const SHORT = new RegExp(String.raw`(?<!\w)(${MONTHS.join('|')}) {1,2}(\d\d?) (${CLOCK}) \S{1,80} ([^\s:]{1,80}):`);
/** Two words and a colon can follow any full date, so this form needs a process id. */
const FULL = new RegExp(String.raw`T(${CLOCK})(?:Z|[+-]\d\d:?\d\d) \S{1,80} ([^\s:[]{1,80}\[\d{1,10}\]|kernel):`);

export function journalPrefixOf(prefix: string | undefined): JournalPrefix | undefined {
  if (!prefix) return undefined;
  const short = SHORT.exec(prefix);
  if (short) {
    const [, month, day, clock, process] = short;
    return { date: (MONTHS.indexOf(month) + 1) * 100 + Number(day), timeOfDay: timeOfDay(clock, 0), process };
  }
  const full = FULL.exec(prefix);
  return full ? { date: 0, timeOfDay: timeOfDay(full[1], 0), process: full[2] } : undefined;
}
