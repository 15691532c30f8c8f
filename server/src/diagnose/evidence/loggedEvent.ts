import type { Program } from '../../catalogue/kind';
import type { Level } from '../../log/head';
import type { MessageMatch } from '../../observe/observations';
import type { ObservedLog } from '../../observe/observedLog';
import type { LogEvent } from '../incident';

/** What the events of one writer in one log share. */
interface Origin {
  log: ObservedLog;
  source: number;
  program: Program;
}

/** A log may have a million events, so each stores only what is its own. */
export class LoggedEvent implements LogEvent {
  constructor(
    private readonly origin: Origin,
    readonly record: number,
    readonly start: number,
    readonly match: MessageMatch,
  ) {}

  get end(): number {
    return this.start;
  }

  get source(): number {
    return this.origin.source;
  }

  get program(): Program {
    return this.origin.program;
  }

  get writer(): number {
    return this.origin.program.writer;
  }

  get level(): Level {
    return this.origin.log.level(this.record);
  }
}
