import { sameRef, type Incident } from '../diagnose/incident';
import type { Place, Range, Severity } from '../protocol/common';
import { FileDocument } from '../query/document/fileDocument';
import { isForeign } from '../query/document/foreign';
import { headlineRange } from '../query/document/headline';
import { showRef, type DocumentWithUri, type LogDocument } from '../query/document/logDocument';
import { causeSentence } from '../query/explain/sentences';
import { recordSummary } from '../query/labels/recordItem';
import { singleLine } from '../query/labels/singleLine';
import { groupBy } from '../util/collections';
import { formatCount, plural } from '../util/wording';
import { restoredLogAt } from './views/viewUri';

/** VS Code underlines no more than this many problems in one file. */
export const MAX_PROBLEMS = 500;
/** Listing a related record means reading its text, so only the worst incidents list many. The others list one. */
const RELATED_LIMITS = [
  { belowRank: 25, limit: 20 },
  { belowRank: 100, limit: 3 },
];
const RELATED_PER_OTHER_FILE = 3;
/** An empty range, because the first line may be empty. */
const FILE_START: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** An entry in an editor's list of problems. */
export interface Problem {
  range: Range;
  severity: Severity;
  code: string;
  message: string;
  related?: RelatedRecord[];
}

interface RelatedRecord {
  location: Place;
  message: string;
}

/** Returns the file of one of a set's logs, if the editor can show it. */
type FileOf = (logIndex: number) => DocumentWithUri | undefined;

/** A problem for each incident in a document, worst first, followed by the notes about the log as a whole. */
export function problemsOf(shown: DocumentWithUri, listsRelated: boolean, fileOf: FileOf): Problem[] {
  const { uri, document } = shown;
  const { investigation } = document;
  if (document.rowCount === 0 || isForeign(investigation)) return [];
  const isFile = document instanceof FileDocument;
  const whyNoLog = isFile && document.log.whyNoLog();
  if (whyNoLog) return [fileNote('not-a-log', `There is nothing to analyse: ${whyNoLog}.`)];

  const wholeLog = isFile ? document.source : restoredLogAt(uri);
  const notes = investigation.notes
    .filter(({ source }) => wholeLog !== undefined && source === wholeLog)
    .map(({ code, message }) => fileNote(code, message));
  const incidents = investigation.incidents.filter(({ best }) => document.rowOf(best) !== undefined);
  if (incidents.length + notes.length > MAX_PROBLEMS) {
    const listed = MAX_PROBLEMS - notes.length - 1;
    const message = `Only the worst ${listed} of ${formatCount(incidents.length)} incidents are listed. Hover still shows the others.`;
    notes.unshift(fileNote('incidents-capped', message));
    incidents.length = listed;
  }
  const problems = incidents.flatMap((incident, rank) => {
    const problem = problemOf(incident, document);
    const limit = RELATED_LIMITS.find(({ belowRank }) => rank < belowRank)?.limit ?? 1;
    if (problem && listsRelated)
      problem.related = [...relatedIn(shown, incident, limit), ...relatedInOtherFiles(incident, fileOf, limit)];
    return problem ?? [];
  });
  return [...problems, ...notes];
}

/** Without this problem, a log that could not be analysed would look like a healthy log. */
export function analysisFailure(error: unknown): Problem {
  const message = `This log could not be analysed: ${error instanceof Error ? error.message : String(error)}`;
  return { ...fileNote('analysis-failed', message), severity: 'warning' };
}

function fileNote(code: string, message: string): Problem {
  return { range: FILE_START, severity: 'info', code, message };
}

function problemOf(incident: Incident, document: LogDocument): Problem | undefined {
  const best = showRef(document, incident.best);
  if (!best) return undefined;
  const cause = causeSentence(incident);
  return {
    range: headlineRange(best),
    severity: incident.severity,
    code: incident.kind,
    message: singleLine(cause ? `${incident.title}. ${cause}` : incident.title),
  };
}

/** An incident's first few records in each of the set's other logs. */
function relatedInOtherFiles(incident: Incident, fileOf: FileOf, maxFiles: number): RelatedRecord[] {
  const elsewhere = incident.members.filter(({ source }) => source !== incident.best.source);
  return [...groupBy(elsewhere, ({ source }) => source).keys()].slice(0, maxFiles).flatMap((logIndex) => {
    const file = fileOf(logIndex);
    return file ? relatedIn(file, incident, RELATED_PER_OTHER_FILE) : [];
  });
}

/** An incident's records in one document, except its best. If there are too many, the last entry counts the rest. */
function relatedIn({ uri, document }: DocumentWithUri, { members, best }: Incident, limit: number): RelatedRecord[] {
  const others = members.filter((member) => !sameRef(member, best) && document.rowOf(member) !== undefined);
  return others.slice(0, limit).flatMap((member, n) => {
    const shown = showRef(document, member);
    if (!shown) return [];
    const countsRest = n === limit - 1 && others.length > limit;
    const message = countsRest
      ? `${plural(others.length - n, 'more record')}, from here on`
      : recordSummary(document.investigation, shown.ref);
    return [{ location: { uri, range: headlineRange(shown) }, message }];
  });
}
