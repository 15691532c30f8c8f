import type { Investigation } from '../../diagnose/investigation';
import { groupBy } from '../../util/collections';
import { formatShift, listOf } from '../../util/wording';
import { logNames } from './logNames';

const MAX_NAMED_LOGS = 10;

/** `etcd.log by -2h; a.log and b.log by +30m`. Empty if no clock is shifted. */
export function shiftedLogs(investigation: Investigation): string {
  const shifted = logNames(investigation)
    .map((name, source) => ({ name, shift: investigation.shifts[source] }))
    .filter(({ shift }) => shift);
  return [...groupBy(shifted, ({ shift }) => shift)]
    .map(([shift, logs]) => {
      const names = logs.map(({ name }) => name);
      return `${listOf(names, MAX_NAMED_LOGS)} by ${formatShift(shift)}`;
    })
    .join('; ');
}
