import { shiftYears, yearsTo } from '../../log/time';
import type { ObservedLog, Tally } from '../../observe/observedLog';

/** For each log, a function from its own times to the investigation's. */
export type Clocks = ((time: number) => number)[];

/** Applies the user's shifts. A log that does not know its year takes that of a log that does. */
export function alignClocks(logs: readonly ObservedLog[], tallies: Tally[], shifts: readonly number[]): Clocks {
  const dated = tallies.filter((tally) => !Number.isNaN(tally.start));
  const anchor = dated.find((tally) => !logs[tallies.indexOf(tally)].clock.yearAssumed) ?? dated.at(0);
  return logs.map((log, source) => {
    const shift = shifts[source] ?? 0;
    const years = anchor && log.clock.yearAssumed ? yearsTo(tallies[source].start, anchor.start) : 0;
    return years ? (time) => shiftYears(time, years) + shift : (time) => time + shift;
  });
}
