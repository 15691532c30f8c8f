import type { Line } from '../line';
import type { Entry } from './entry';

export interface ExportOutput {
  onEntry(entry: Entry): void;
  /** Gives back a line that was taken, but is no part of an export after all. */
  onOtherLine(line: Line): void;
}

/** Reads one kind of export, whose entries may span lines of the file. */
export interface ExportReader {
  /** Plain data, which the scanner saves and restores. */
  state: unknown;
  /** Says whether it takes the line. If not, it has first handed on all that it held. */
  take(line: Line, text: string): boolean;
  /** Hands on all that it holds. */
  flush(): void;
}
