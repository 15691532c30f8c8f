import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { ObservedLog } from '../../observe/observedLog';
import type { Position } from '../../protocol/common';
import type { Located, LogDocument, ShownRecord } from './logDocument';

/** A log's own file as a `LogDocument`: each record is one row, at its position in the file. */
export class FileDocument implements LogDocument {
  readonly log: ObservedLog;

  constructor(
    readonly investigation: Investigation,
    readonly source: number = 0,
  ) {
    this.log = investigation.logs[source];
  }

  get rowCount(): number {
    return this.log.count;
  }

  refAt(row: number): Ref {
    return { source: this.source, record: row };
  }

  rowOf({ source, record }: Ref): number | undefined {
    return source === this.source ? record : undefined;
  }

  firstRowFrom(position: Position): number {
    return this.log.firstRecordFrom(position);
  }

  lineSpan(row: number): [first: number, last: number] {
    return this.log.index.lineSpan(row);
  }

  show(row: number): ShownRecord {
    const record = this.log.record(row);
    return { ref: this.refAt(row), record, map: record.map };
  }

  locate(position: Position): Located | undefined {
    const found = this.log.locate(position);
    return found && { ...found, ref: this.refAt(found.record.index), map: found.record.map };
  }
}

/** Whether the document is a flattened file, whose records all lie on one line. */
export function sharesLines(document: LogDocument): boolean {
  return document instanceof FileDocument && document.log.layout === 'flattened';
}
