import path from 'node:path';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { formatCount, listOf } from '../../util/wording';
import { QuestionError } from '../errors';
import type { Location } from './location';

/** Records that follow each other in one log. */
export interface RecordRange {
  source: number;
  first: number;
  count: number;
}

function sourceAt({ logs }: Investigation, file: string): number {
  const names = logs.map((log) => log.source.name);
  const source = names.findIndex((name) => path.resolve(name) === path.resolve(file));
  if (source < 0) throw new QuestionError(`${file} is not one log. Name one of these: ${listOf(names, 10, 'or')}.`);
  return source;
}

/** The record at a location. Without a column, the first on its line. Throws `QuestionError`. */
export function recordAt(investigation: Investigation, { path: file, line, column }: Location): Ref {
  const source = sourceAt(investigation, file);
  const log = investigation.logs[source];
  const found = log.locate({ line: line - 1, character: column - 1 });
  if (found) return { source, record: found.record.index };
  const last = formatCount(log.index.lineSpan(log.count - 1)[1] + 1);
  throw new QuestionError(`${file} has no record on line ${formatCount(line)}. Its last record ends on line ${last}.`);
}

/** The records from the one at a location on, up to the last that starts on `lastLine`. Throws `QuestionError`. */
export function recordsFrom(investigation: Investigation, from: Location, lastLine: number): RecordRange {
  const source = sourceAt(investigation, from.path);
  const log = investigation.logs[source];
  const start = { line: from.line - 1, character: from.column - 1 };
  const first = log.locate(start)?.record.index ?? log.firstRecordFrom(start);
  const past = log.firstRecordFrom({ line: lastLine, character: 0 });
  return { source, first, count: Math.max(0, past - first) };
}
