import type { Head } from './head';
import type { RecordIndex } from './recordIndex';
import { clockDistance, DAY, shiftYears, yearsTo, type Stamp } from './time';

const YearFrom = { guess: 0, wrapper: 1, log: 2 } as const;
type YearFrom = (typeof YearFrom)[keyof typeof YearFrom];

/** The records from `row` up to the next run were written in a zone that is `offset` ahead of UTC. */
interface ZoneRun {
  row: number;
  offset: number;
}

/**
 * Turns headers into times. A klog header has no year, so each date takes the year that puts it nearest to the date
 * before it. When better evidence of the year turns up, the records so far are moved to it.
 */
export class Clock {
  readonly #index: RecordIndex;
  #yearFrom: YearFrom = YearFrom.guess;
  #sawLocalTime = false;
  #sawZonedTime = false;
  /** The latest midnight worked out, and the header date (month × 100 + day) that it is for. */
  #midnight: number;
  #date = 0;
  #yearsMoved = 0;
  /** The records of this section that were put on UTC. They go back to their wall clock if a local time turns up. */
  #zoneRuns: ZoneRun[] = [];
  /** The runs that did go back. */
  #movedRuns: ZoneRun[] = [];

  constructor(index: RecordIndex, now: number) {
    this.#index = index;
    // A log is from the past year, so a first date is taken to be within six months of six months ago.
    this.#midnight = (Math.floor(now / DAY) - 180) * DAY;
  }

  get yearAssumed(): boolean {
    return this.#sawLocalTime && this.#yearFrom === YearFrom.guess;
  }

  get zone(): 'UTC' | 'unknown' {
    return this.#sawZonedTime && !this.#sawLocalTime ? 'UTC' : 'unknown';
  }

  /** Whether a date from the log's own text would be news. */
  get wantsYear(): boolean {
    return this.#yearFrom !== YearFrom.log;
  }

  /** A record without a time of its own takes the wrapper's, or `previous`. */
  timeOf(head: Head, wrapper: Stamp | undefined, previous: () => number): number {
    if (wrapper && this.wantsYear) this.#learn(wrapper.wall, YearFrom.wrapper);
    if (head.stamp) {
      this.#learn(head.stamp.wall, head.format === 'other' ? YearFrom.wrapper : YearFrom.log);
      return this.#onOwnClock(head.stamp);
    }
    if (Number.isNaN(head.timeOfDay)) {
      return wrapper && !this.#sawLocalTime ? this.#onOwnClock(wrapper) : previous();
    }
    if (head.date !== 0) return this.onDate(head.date) + head.timeOfDay;
    this.#useLocalTime();
    const before = previous();
    return Number.isNaN(before) ? this.#midnight + head.timeOfDay : before + clockDistance(before, head.timeOfDay);
  }

  /** The time of a wrapper's stamp, where no record shows how the wrapper's clock differs from the log's. */
  timeOfWrapper(stamp: Stamp): number {
    if (this.wantsYear) this.#learn(stamp.wall, YearFrom.wrapper);
    return this.#onOwnClock(stamp);
  }

  /** The midnight of a header's date, month × 100 + day. */
  onDate(date: number): number {
    if (!this.#sawLocalTime) this.#useLocalTime();
    return date === this.#date ? this.#midnight : this.#turnTo(date);
  }

  /** Returns a function that forgets what is learnt from now on. */
  checkpoint(): () => void {
    const saved = [this.#yearFrom, this.#sawLocalTime, this.#sawZonedTime, this.#midnight, this.#date] as const;
    const [yearsMoved, movedRuns] = [this.#yearsMoved, this.#movedRuns];
    const [zoneRuns, runCount] = [this.#zoneRuns, this.#zoneRuns.length];
    return () => {
      if (this.#movedRuns !== movedRuns) this.#moveZones(this.#movedRuns, -1);
      this.#movedRuns = movedRuns;
      this.#zoneRuns = zoneRuns;
      zoneRuns.length = runCount;
      [this.#yearFrom, this.#sawLocalTime, this.#sawZonedTime, this.#midnight, this.#date] = saved;
      this.#moveRecords(yearsMoved - this.#yearsMoved);
    };
  }

  /** A section of a dump comes from another process, so its local times say nothing about the sections before it. */
  startSection(): void {
    this.#zoneRuns = [];
  }

  learnYear(time: number): void {
    this.#learn(time, YearFrom.log);
  }

  /** Among klog lines a zoned time comes from the same process, so its wall clock is the one that matches. */
  #onOwnClock({ wall, offset }: Stamp): number {
    if (offset === undefined) this.#useLocalTime();
    else this.#sawZonedTime = true;
    if (offset === undefined || this.#sawLocalTime) return wall;
    if (offset !== (this.#zoneRuns.at(-1)?.offset ?? 0)) this.#zoneRuns.push({ row: this.#index.count, offset });
    return wall - offset;
  }

  #useLocalTime(): void {
    if (this.#sawLocalTime) return;
    this.#sawLocalTime = true;
    this.#movedRuns = [...this.#zoneRuns];
    this.#moveZones(this.#movedRuns, 1);
  }

  /** Moves records from UTC to their wall clock, or with -1, back. */
  #moveZones(runs: ZoneRun[], direction: 1 | -1): void {
    const { time, count } = this.#index;
    runs.forEach(({ row, offset }, n) => {
      const end = Math.min(count, runs.at(n + 1)?.row ?? count);
      for (let record = row; record < end; record++) time.set(record, time.get(record) + direction * offset);
    });
  }

  #learn(time: number, from: YearFrom): void {
    if (from < this.#yearFrom || Number.isNaN(time)) return;
    if (from > this.#yearFrom) this.#moveRecords(yearsTo(this.#midnight, time));
    this.#yearFrom = from;
    const midnight = Math.floor(time / DAY) * DAY;
    if (midnight !== this.#midnight) this.#date = 0;
    this.#midnight = midnight;
  }

  #turnTo(date: number): number {
    const [month, day] = [Math.floor(date / 100) - 1, date % 100];
    let year = new Date(this.#midnight).getUTCFullYear();
    year += yearsTo(Date.UTC(year, month, day), this.#midnight);
    if (date === 229 && this.#yearFrom === YearFrom.guess && year % 4 !== 0) {
      this.#moveRecords(-(year % 4));
      year -= year % 4;
    }
    this.#date = date;
    return (this.#midnight = Date.UTC(year, month, day));
  }

  #moveRecords(years: number): void {
    if (years === 0) return;
    this.#yearsMoved += years;
    const { time, count } = this.#index;
    for (let record = 0; record < count; record++) time.set(record, shiftYears(time.get(record), years));
  }
}
