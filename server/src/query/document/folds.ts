import { shapeOf } from '../../catalogue/shape';
import { parseTrace } from '../../trace/parseTrace';
import type { LogDocument, ShownRecord } from './logDocument';

export interface Fold {
  first: number;
  last: number;
  kind: 'trace' | 'routine' | 'repeated' | 'span' | 'block';
}

const SHORTEST_RUN = 3;
const GOROUTINE = /^[ \t]*goroutine \d+ \[.*(?:\n(?![ \t]*goroutine \d).+)*/gm;

/** At most `limit` folds, in line order. The most useful kinds are chosen first, and only one fold starts on a line. */
export function foldsOf(document: LogDocument, limit: number): Fold[] {
  const folds = new Map<number, Fold>();
  // A log that is all on one line has nothing to fold, and searching it for folds would read all of its text.
  if (document.rowCount === 0 || document.lineSpan(document.rowCount - 1)[1] === document.lineSpan(0)[0]) return [];
  for (const fold of candidates(document)) {
    if (folds.size >= limit) break;
    if (fold.last > fold.first && !folds.has(fold.first)) folds.set(fold.first, fold);
  }
  return [...folds.values()].sort((a, b) => a.first - b.first);
}

function* candidates(document: LogDocument): Generator<Fold> {
  const traces: number[] = [];
  const blocks: number[] = [];
  for (let row = 0; row < document.rowCount; row++) {
    const [first, last] = document.lineSpan(row);
    if (last === first) continue;
    (isTrace(document, row) ? traces : blocks).push(row);
  }
  for (const row of traces) yield foldOver(document, row, row, 'trace');
  yield* repetitionFolds(document);
  for (const row of blocks) yield foldOver(document, row, row, 'block');
  for (const row of [...traces, ...blocks]) yield* innerFolds(document.show(row));
}

function isTrace(document: LogDocument, row: number): boolean {
  const { source, record } = document.refAt(row);
  return document.investigation.logs[source].isTrace(record);
}

function foldOver(document: LogDocument, firstRow: number, lastRow: number, kind: Fold['kind']): Fold {
  return { first: document.lineSpan(firstRow)[0], last: document.lineSpan(lastRow)[1], kind };
}

function* repetitionFolds(document: LogDocument): Generator<Fold> {
  const { investigation } = document;
  const ROUTINE = ' routine';
  // Group by source location (`file.go:42`) first, which needs only the index. Only neighbours from the same location
  // are then read and compared by their text.
  const groupOf = (row: number): string | undefined => {
    const ref = document.refAt(row);
    if (isTrace(document, row)) return undefined;
    return investigation.routineReason(ref) ? ROUTINE : investigation.logs[ref.source].site(ref.record);
  };
  const shapeAt = (row: number): string => shapeOf(investigation.record(document.refAt(row)));
  for (const [from, to, group] of runsWithSameKey(0, document.rowCount, groupOf)) {
    if (group === ROUTINE) yield foldOver(document, from, to - 1, 'routine');
    else
      for (const [start, end] of runsWithSameKey(from, to, shapeAt))
        yield foldOver(document, start, end - 1, 'repeated');
  }
}

/** Finds runs of at least `SHORTEST_RUN` consecutive rows with the same key. A row without a key belongs to no run. */
function* runsWithSameKey(
  from: number,
  to: number,
  keyOf: (row: number) => string | undefined,
): Generator<[from: number, to: number, key: string]> {
  let start = from;
  let key: string | undefined;
  for (let row = from; row <= to; row++) {
    const next = row < to ? keyOf(row) : undefined;
    if (next === key) continue;
    if (key !== undefined && row - start >= SHORTEST_RUN) yield [start, row, key];
    [start, key] = [row, next];
  }
}

function* innerFolds({ record, map }: ShownRecord): Generator<Fold> {
  const fold = (start: number, end: number, kind: Fold['kind']): Fold => ({
    first: map.positionAt(start).line,
    last: map.positionAt(end).line,
    kind,
  });
  const trace = parseTrace(record.message);
  for (const { item } of trace?.lines ?? []) {
    if (item?.type === 'span') yield fold(record.textOffset(item.text.start), record.textOffset(item.text.end), 'span');
  }
  for (const field of record.fields) yield fold(field.keyStart, field.valueEnd, 'block');
  for (const stack of record.text.matchAll(GOROUTINE)) yield fold(stack.index, stack.index + stack[0].length, 'block');
}
