import type { Incident, Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { clientsOf } from '../../diagnose/phrases';
import { overallAdvice } from '../../query/explain/overallAdvice';
import { bestEvidence } from '../../query/incidents/bestEvidence';
import { topIncidents, type TopIncident } from '../../query/incidents/topIncidents';
import { placeOf } from '../../query/labels/location';
import { investigationName, logNames } from '../../query/labels/logNames';
import { recordSummary } from '../../query/labels/recordItem';
import { shiftedLogs } from '../../query/labels/shiftedLogs';
import { firstLine } from '../../util/strings';
import { formatClock, formatCount, formatPeriod, listOf, plural, truncate } from '../../util/wording';
import { checkBlocks } from '../explanation';
import { code, heading, list, paragraph, strong, toMarkdown, type Block, type Inline } from '../markup';
import type { Redactor } from '../redaction/redactor';

const GITHUB_COMMENT_CHARS = 65_536;
const EVIDENCE_PER_INCIDENT = 3;
const MAX_NAMED_LOGS = 10;
const LONGEST_TEXT = 320;
const LONGEST_VERDICT = 1000;

/**
 * Redacts a text that may quote the log, and then truncates it. Truncating first could cut a secret so that no pattern
 * matches it.
 */
type RedactAndTruncate = (text: string, longest?: number) => string;

/** A report for a ticket. It fits in a GitHub comment. */
export function markdownReport(
  investigation: Investigation,
  redactor: Redactor | false,
  baselineVerdict?: string,
): string {
  const verdicts = [investigation.verdict.text, ...(baselineVerdict ? [baselineVerdict] : [])];
  const report = reportOf(investigation, verdicts, redactor, LONGEST_TEXT);
  // Escaping can triple the length of a text full of special characters. If the report is too long, retry with shorter
  // quotes.
  return report.length <= GITHUB_COMMENT_CHARS ? report : reportOf(investigation, verdicts, redactor, LONGEST_TEXT / 4);
}

function reportOf(
  investigation: Investigation,
  verdicts: string[],
  redactor: Redactor | false,
  longestText: number,
): string {
  const clean: RedactAndTruncate = (text, longest = longestText) =>
    truncate(redactor ? redactor.redact(truncate(text, 10 * longest)) : text, longest);
  const { listed, omitted } = topIncidents(investigation.incidents);
  const { limits, checks } = overallAdvice(
    investigation,
    listed.map(({ incident }) => incident),
  );
  const section = (name: string, isShown: boolean, blocks: () => Block[]): Block[] =>
    isShown ? [heading(3, name), ...blocks()] : [];
  const blocks = [
    heading(2, 'Incident report'),
    ...verdicts.map((verdict) => paragraph(strong(clean(verdict, LONGEST_VERDICT)))),
    paragraph(...logsLine(investigation, clean)),
    ...section('Incidents', listed.length > 0, () => [
      incidentTable(listed, clean),
      ...(omitted > 0 ? [paragraph(`${plural(omitted, 'lesser incident')} not listed.`)] : []),
    ]),
    ...section('Evidence', listed.length > 0, () =>
      listed.flatMap(({ incident }, n) => evidenceBlocks(investigation, incident, n + 1, clean)),
    ),
    ...section('What the log cannot show', limits.length > 0, () => [list(limits.map((limit) => [clean(limit)]))]),
    ...section('Check next', checks.length > 0, () =>
      checkBlocks(
        checks.map(({ purpose, command }) => ({ purpose, command: command && clean(command, LONGEST_VERDICT) })),
      ),
    ),
  ];
  const footer = redactor
    ? redactor.summary
    : 'Nothing was replaced: this report may hold addresses, user names and tokens.';
  // GitHub notifies the user in an @name even if the @ is escaped. A zero-width space after the @ prevents that.
  return `${toMarkdown([...blocks, paragraph(footer)]).replaceAll('\\@', '\\@\u200b')}\n`;
}

function logsLine(investigation: Investigation, clean: RedactAndTruncate): Inline[] {
  const { logs, periods } = investigation;
  const names = clean(listOf(logNames(investigation), MAX_NAMED_LOGS));
  const period = formatPeriod(periods);
  const shifted = shiftedLogs(investigation);
  const ownClock = logs.every((log) => log.clock.zone === 'UTC') ? 'UTC' : "the log's own clock";
  return [
    ...(logs.length > 1 ? [code(clean(investigationName(investigation))), ', '] : []),
    code(names),
    `: ${plural(investigation.recordCount, 'record')}${period && `, ${period} (${shifted ? 'shifted' : ownClock})`}.`,
    ...(shifted
      ? [' Clocks are shifted: ', code(clean(shifted, LONGEST_VERDICT)), '. Quoted lines keep their own times.']
      : []),
  ];
}

function incidentTable(listed: TopIncident[], clean: RedactAndTruncate): Block {
  const columns = [
    { title: 'No.', numeric: true },
    ...['Severity', 'From', 'To', 'What happened', 'Clients'].map((title) => ({ title })),
  ];
  const rows = listed.map(({ incident, repeats }, n) => {
    const { severity, start, end, title, causedBy, requests } = incident;
    const cause = listed.findIndex((other) => other.incident === causedBy) + 1;
    const what = [
      `${clean(title)}.`,
      causedBy && `Likely caused by ${cause > 0 ? `no. ${cause}` : clean(causedBy.title)}.`,
      repeats.length > 0 && `${formatCount(repeats.length)} more like it.`,
    ];
    const clients = clean(listOf(clientsOf(requests), 6));
    return [
      [String(n + 1)],
      [severity],
      [formatClock(start)],
      [formatClock(end)],
      [what.filter(Boolean).join(' ')],
      [clients],
    ];
  });
  return { type: 'table', columns, rows };
}

function evidenceBlocks(
  investigation: Investigation,
  incident: Incident,
  number: number,
  clean: RedactAndTruncate,
): Block[] {
  const textOf = (ref: Ref): string => {
    // Summarise a request instead of quoting it: a trace's first line is some 400 characters of fields.
    return investigation.requestOf(ref)
      ? recordSummary(investigation, ref)
      : firstLine(investigation.record(ref).text).replace(/ {2,}/g, ' ');
  };
  const findings = incident.findings.map((finding) => ` ${clean(finding.text)}`);
  const items = bestEvidence(incident, EVIDENCE_PER_INCIDENT).map((ref) => [
    `${clean(placeOf(investigation, ref), 120)}: `,
    code(clean(textOf(ref))),
  ]);
  return [paragraph(strong(`No. ${number}`), `, ${incident.kind}.`, ...findings), list(items)];
}
