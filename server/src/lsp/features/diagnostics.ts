import { DiagnosticSeverity, type Diagnostic, type DiagnosticRelatedInformation } from 'vscode-languageserver';
import { sameRef, type Incident } from '../../diagnose/incident';
import type { Range, Severity } from '../../protocol/common';
import { FileDocument } from '../../query/document/fileDocument';
import { headlineRange } from '../../query/document/headline';
import { showRef, type LogDocument, type DocumentWithUri } from '../../query/document/logDocument';
import { causeSentence } from '../../query/explain/sentences';
import { recordSummary } from '../../query/labels/recordItem';
import { singleLine } from '../../query/labels/singleLine';
import { groupBy } from '../../util/collections';
import { formatCount, plural } from '../../util/wording';

const SOURCE = 'klog-analyzer';
/** VS Code underlines no more than this in one file. */
const MAX_DIAGNOSTICS = 500;
/** Listing a record means reading it, so only the worst incidents list many. */
const RELATED = [
  { belowRank: 25, most: 20 },
  { belowRank: 100, most: 3 },
];
const RELATED_PER_OTHER_FILE = 3;
/** Empty, as the first line may be. */
const FILE_START: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** The file of one of a set's logs, if the editor can show it. */
type FileOf = (source: number) => DocumentWithUri | undefined;

/** One for each incident, worst first, then what is to be said about the log as a whole. */
export function diagnosticsOf(document: LogDocument, uri: string, withRelated: boolean, fileOf: FileOf): Diagnostic[] {
  const { investigation } = document;
  if (document.rowCount === 0) return [];
  const isFile = document instanceof FileDocument;
  const whyNoLog = isFile && document.log.whyNoLog();
  if (whyNoLog) return [remark('not-a-log', `There is nothing to analyse: ${whyNoLog}.`)];

  const remarks = investigation.notes
    .filter(({ source }) => isFile && source === document.source)
    .map(({ code, message }) => remark(code, message));
  const incidents = investigation.incidents.filter(({ best }) => document.rowOf(best) !== undefined);
  if (incidents.length + remarks.length > MAX_DIAGNOSTICS) {
    const shown = MAX_DIAGNOSTICS - remarks.length - 1;
    const message = `Only the worst ${shown} of ${formatCount(incidents.length)} incidents are listed. Hover still shows the others.`;
    remarks.unshift(remark('incidents-capped', message));
    incidents.length = shown;
  }
  const findings = incidents.flatMap((incident, rank) => {
    const diagnostic = diagnosticOf(incident, document);
    const most = RELATED.find(({ belowRank }) => rank < belowRank)?.most ?? 1;
    if (diagnostic && withRelated)
      diagnostic.relatedInformation = [
        ...otherMembers(incident, document, uri, most),
        ...inOtherFiles(incident, fileOf, most),
      ];
    return diagnostic ?? [];
  });
  return [...findings, ...remarks];
}

/** Without it, a log that could not be analysed would look like a healthy one. */
export function failureDiagnostic(error: unknown): Diagnostic {
  const message = `This log could not be analysed: ${error instanceof Error ? error.message : String(error)}`;
  return { ...remark('analysis-failed', message), severity: DiagnosticSeverity.Warning };
}

function remark(code: string, message: string): Diagnostic {
  return { range: FILE_START, severity: DiagnosticSeverity.Information, source: SOURCE, code, message };
}

function diagnosticOf(incident: Incident, document: LogDocument): Diagnostic | undefined {
  const best = showRef(document, incident.best);
  if (!best) return undefined;
  const cause = causeSentence(incident);
  return {
    range: headlineRange(best),
    severity: SEVERITIES[incident.severity],
    source: SOURCE,
    code: incident.kind,
    message: singleLine(cause ? `${incident.title}. ${cause}` : incident.title),
  };
}

/** An incident's first few records in each of the set's other logs. */
function inOtherFiles(incident: Incident, fileOf: FileOf, most: number): DiagnosticRelatedInformation[] {
  const elsewhere = incident.members.filter(({ source }) => source !== incident.best.source);
  return [...groupBy(elsewhere, ({ source }) => source).keys()].slice(0, most).flatMap((source) => {
    const file = fileOf(source);
    return file ? otherMembers(incident, file.document, file.uri, RELATED_PER_OTHER_FILE) : [];
  });
}

function otherMembers(
  { members, best }: Incident,
  document: LogDocument,
  uri: string,
  most: number,
): DiagnosticRelatedInformation[] {
  const others = members.filter((member) => !sameRef(member, best) && document.rowOf(member) !== undefined);
  return others.slice(0, most).flatMap((member, n) => {
    const shown = showRef(document, member);
    if (!shown) return [];
    const standsForRest = n === most - 1 && others.length > most;
    const message = standsForRest
      ? `${plural(others.length - n, 'more record')}, from here on`
      : recordSummary(document.investigation, shown.ref);
    return [{ location: { uri, range: headlineRange(shown) }, message }];
  });
}
