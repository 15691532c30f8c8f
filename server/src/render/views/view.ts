import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { PositionMap } from '../../log/positionMap';
import type { LogRecord } from '../../log/record';
import type { Position } from '../../protocol/common';
import type { Located, LogDocument, ShownRecord } from '../../query/document/logDocument';
import { firstIndex } from '../../util/search';
import { formatTimestamp } from '../../util/wording';
import { layOut, printLines } from './layOut';

/** Which records a view shows, and in which order. This is all that differs between kinds of view. */
export interface Selection {
  readonly count: number;
  refAt(row: number): Ref;
  rowOf(ref: Ref): number | undefined;
  /** The prefix of a record's first line, such as its pod or file. */
  label: (ref: Ref) => string;
  /** A prefix for each of a record's lines, such as a line number. On the first line it comes before the label. */
  gutter?(record: LogRecord, ref: Ref): string[];
}

/**
 * A derived document that shows selected records as unwrapped text. It reuses the investigation: its own text is never
 * analysed.
 */
export class View implements LogDocument {
  readonly #selection: Selection;
  /** The line on which each row starts, and one entry more for the end. */
  #firstLines?: Uint32Array;
  /** Whether `text` has been called. If not, the editor has the text of an earlier analysis. */
  wasRendered = false;

  constructor(
    readonly investigation: Investigation,
    selection: Selection,
  ) {
    this.#selection = selection;
  }

  get rowCount(): number {
    return this.#selection.count;
  }

  /** Builds the text on every call. It is not cached, because the editor keeps a copy. */
  text(): string {
    this.wasRendered = true;
    let text = '';
    for (let row = 0; row < this.rowCount; row++) {
      const record = this.investigation.record(this.refAt(row));
      const labels = this.#labels(this.refAt(row), record);
      text += `${printLines(layOut(record, 0, labels), labels)}\n`;
    }
    return text;
  }

  refAt(row: number): Ref {
    return this.#selection.refAt(row);
  }

  rowOf(ref: Ref): number | undefined {
    return this.#selection.rowOf(ref);
  }

  firstRowFrom({ line, character }: Position): number {
    const starts = this.#starts();
    return firstIndex(this.rowCount, (row) => starts[row] > line || (starts[row] === line && character === 0));
  }

  lineSpan(row: number): [first: number, last: number] {
    const starts = this.#starts();
    return [starts[row], starts[row + 1] - 1];
  }

  show(row: number): ShownRecord {
    const ref = this.refAt(row);
    const record = this.investigation.record(ref);
    const lines = layOut(record, this.#starts()[row], this.#labels(ref, record));
    return { ref, record, map: new PositionMap(lines) };
  }

  locate(position: Position): Located | undefined {
    const row = this.firstRowFrom({ line: position.line + 1, character: 0 }) - 1;
    if (row < 0) return undefined;
    const shown = this.show(row);
    const offset = shown.map.offsetAt(position) ?? shown.map.offsetOfLine(position.line);
    return offset === undefined ? undefined : { ...shown, offset };
  }

  #labels(ref: Ref, record: LogRecord): string[] {
    const [first = '', ...rest] = this.#selection.gutter?.(record, ref) ?? [];
    return [first + this.#selection.label(ref) + movedHeaderOf(this.investigation, ref, record), ...rest];
  }

  #starts(): Uint32Array {
    if (this.#firstLines) return this.#firstLines;
    const starts = new Uint32Array(this.rowCount + 1);
    for (let row = 0; row < this.rowCount; row++) {
      const { source, record } = this.refAt(row);
      starts[row + 1] = starts[row] + this.investigation.logs[source].index.lineCount(record);
    }
    return (this.#firstLines = starts);
  }
}

/** The klog header that an export has moved into fields, without which a message would show no time and no level. */
function movedHeaderOf({ logs }: Investigation, { source, record }: Ref, { head }: LogRecord): string {
  if (head.siteStart >= 0) return '';
  const time = formatTimestamp(logs[source].time(record))?.replace(/^.+?-(\d\d)-(\d\d)T/, '$1$2 ') ?? '';
  return `${head.level === 'unknown' ? '' : head.level[0].toUpperCase()}${time} ${head.site.replace(/\s+/g, ' ')}] `;
}
