import type { Note } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { ListNode } from '../../protocol/server/incidentList';
import { formatClock, formatShift, plural } from '../../util/wording';
import { linkTo } from '../labels/location';
import { logNames, noteText } from '../labels/logNames';
import { singleLine } from '../labels/singleLine';

/**
 * Further clock warnings appear only under their logs. A support bundle can hold hundreds of old logs that overlap no
 * other.
 */
const MAX_CLOCK_WARNINGS = 3;

/** The part of the incident list that is about the files: the logs, their notes, and what was skipped. */
export class LogList {
  readonly #investigation: Investigation;
  readonly #uri: string;

  constructor(investigation: Investigation, uri: string) {
    this.#investigation = investigation;
    this.#uri = uri;
  }

  /** Shown above the incidents, because a wrong clock keeps related records from being joined into one incident. */
  warnings(): ListNode[] {
    const { notes, runs } = this.#investigation;
    // Separate runs need not overlap.
    const clockWarnings = notes
      .filter((note) => (runs.length > 1 ? note.code === 'clock-offset' : isAboutClock(note)))
      .sort((a, b) => Number(b.code === 'clock-offset') - Number(a.code === 'clock-offset'))
      .slice(0, MAX_CLOCK_WARNINGS)
      .map((note) => this.#note(note, 'top', noteText(this.#investigation, note)));
    const tooltip = notes.find(({ code }) => code === 'separate-runs')?.message;
    if (!tooltip) return clockWarnings;
    const label = `${runs.length} separate runs`;
    return [
      { key: 'runs', type: 'runs', label, description: 'click to compare them', tooltip, hasChildren: false },
      ...clockWarnings,
    ];
  }

  /** The nodes below the incidents. A single log gets no node of its own, so its notes are listed directly. */
  groups(): ListNode[] {
    const { logs } = this.#investigation;
    const skipped = this.skipped().length;
    const group = (type: 'logs' | 'skipped', label: string, description: string, tooltip: string): ListNode => ({
      key: type,
      type,
      label,
      description,
      tooltip,
      hasChildren: true,
    });
    return [
      ...(logs.length > 1
        ? [group('logs', 'Logs', plural(logs.length, 'file'), 'The logs that are analysed as one.')]
        : this.notesOn(0)),
      ...(skipped > 0
        ? [group('skipped', 'Skipped', plural(skipped, 'file'), 'Files that are no logs, or cannot be read.')]
        : []),
    ];
  }

  log(source: number): ListNode {
    const { logs, periods, shifts, notes } = this.#investigation;
    const log = logs[source];
    const { start, end } = periods[source];
    const facts = [
      log.components().join(', ') || 'unknown component',
      shifts[source] && `clock ${formatShift(shifts[source])}`,
      plural(log.count, 'record'),
      !Number.isNaN(start) && `${formatClock(start, false)} to ${formatClock(end, false)}`,
    ];
    const description = facts.filter(Boolean).join(' · ');
    return {
      key: `log:${source}`,
      type: 'log',
      label: singleLine(logNames(this.#investigation)[source]),
      description,
      tooltip: `${singleLine(log.source.name)}\n${description}`,
      hasChildren: notes.some((note) => note.source === source),
      link: linkTo(this.#uri, { source, record: 0 }),
      clock: this.#clock(source),
    };
  }

  notesOn(source: number): ListNode[] {
    return this.#investigation.notes
      .filter((note) => note.source === source)
      .map((note) => this.#note(note, 'log', note.message));
  }

  skipped(): ListNode[] {
    return this.#investigation.notes
      .filter(({ code }) => code === 'file-skipped')
      .map((note, n) => this.#note(note, `skipped:${n}`, note.message.replace(/^Skipped /, '')));
  }

  #note(note: Note, parent: string, text: string): ListNode {
    const label = singleLine(text);
    const clock = isAboutClock(note) && note.source !== undefined ? this.#clock(note.source) : undefined;
    const key = `${parent}/${note.code}:${note.source}`;
    return { key, type: clock ? 'clock' : 'note', label, description: '', tooltip: label, hasChildren: false, clock };
  }

  /** The clock shift to suggest for a log: its current shift plus the further shift that a note recommends. */
  #clock(source: number): ListNode['clock'] {
    const { notes, shifts } = this.#investigation;
    const further = notes.find((note) => note.source === source && note.shift)?.shift ?? 0;
    const name = singleLine(logNames(this.#investigation)[source]);
    return { source, name, shift: formatShift((shifts[source] ?? 0) + further) };
  }
}

function isAboutClock({ code }: Note): boolean {
  return code === 'clock-offset' || code === 'logs-do-not-overlap';
}
