import type { Incident, Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { clientsOf } from '../../diagnose/phrases';
import { recordSummary } from '../../query/document/headline';
import { stepsForIncident } from '../../query/explain/advice';
import { bestEvidence } from '../../query/incidents/bestEvidence';
import { onePage, periodOf, type Listed } from '../../query/incidents/topIncidents';
import { logNames, noteText } from '../../query/labels/logNames';
import { placeOf } from '../../query/labels/recordItem';
import { sumBy } from '../../util/collections';
import { firstLine } from '../../util/strings';
import { formatClock, formatCount, listOf, plural, truncate } from '../../util/wording';
import { checkBlocks } from '../explanation';
import { code, heading, list, paragraph, strong, toMarkdown, type Block, type Inline } from '../markup';
import { Redactor } from './redactor';

const GITHUB_COMMENT_CHARS = 65_536;
const EVIDENCE_PER_INCIDENT = 3;
const MOST_LISTED = 10;
const ADVISED_INCIDENTS = 3;
const LONGEST_TEXT = 320;
const LONGEST_VERDICT = 1000;

/** Cuts a text that may quote the log to length, redacting it first so that no cut hides a secret from the patterns. */
type Clean = (text: string, longest?: number) => string;

/** A report for a ticket. It fits in a GitHub comment. */
export function markdownReport(investigation: Investigation, redacts: boolean): string {
  const report = reportOf(investigation, redacts, LONGEST_TEXT);
  // Escaping can triple a hostile text.
  return report.length <= GITHUB_COMMENT_CHARS ? report : reportOf(investigation, redacts, LONGEST_TEXT / 4);
}

function reportOf(investigation: Investigation, redacts: boolean, longestText: number): string {
  const redactor = redacts
    ? new Redactor([...new Set(investigation.requests.map(({ caller }) => caller.user))])
    : undefined;
  const clean: Clean = (text, longest = longestText) =>
    truncate(redactor?.redact(text.slice(0, 10 * longest)) ?? text, longest);
  const { listed, omitted } = onePage(investigation.incidents);
  const steps = listed
    .filter(({ incident }) => !incident.causedBy && incident.severity !== 'info')
    .slice(0, ADVISED_INCIDENTS)
    .map(({ incident }) => stepsForIncident(investigation, incident));
  const notes = investigation.notes
    .filter(({ code }) => code !== 'file-skipped')
    .map((note) => noteText(investigation, note));
  const limits = [...new Set([...steps.flatMap((step) => step.limits), ...notes])].slice(0, MOST_LISTED);
  const checks = [
    ...new Map(
      steps.flatMap((step) => step.checks.slice(0, 3)).map((check) => [check.command ?? check.purpose, check]),
    ).values(),
  ];
  const section = (name: string, isShown: boolean, blocks: () => Block[]): Block[] =>
    isShown ? [heading(3, name), ...blocks()] : [];
  const blocks = [
    heading(2, 'Incident report'),
    paragraph(strong(clean(investigation.verdict.text, LONGEST_VERDICT))),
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
  const footer = redactor?.summary ?? 'Nothing was replaced: this report may hold addresses, user names and tokens.';
  // GitHub would notify whoever an escaped @name is.
  return `${toMarkdown([...blocks, paragraph(footer)]).replaceAll('\\@', '\\@\u200b')}\n`;
}

function logsLine(investigation: Investigation, clean: Clean): Inline[] {
  const { logs, periods } = investigation;
  const names = clean(listOf(logNames(investigation), MOST_LISTED));
  const period = periodOf(periods);
  const zone = logs.every((log) => log.clock.zone === 'UTC') ? 'UTC' : "the log's own clock";
  return [
    code(names),
    `: ${plural(
      sumBy(logs, (log) => log.count),
      'record',
    )}${period && `, ${period} (${zone})`}.`,
  ];
}

function incidentTable(listed: Listed[], clean: Clean): Block {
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

function evidenceBlocks(investigation: Investigation, incident: Incident, number: number, clean: Clean): Block[] {
  const textOf = (ref: Ref): string => {
    const record = investigation.record(ref);
    // A trace's header is 400 characters of fields.
    return investigation.requestOf(ref)
      ? recordSummary(investigation, { ref, record, map: record.map })
      : firstLine(record.text).replace(/ {2,}/g, ' ');
  };
  const findings = incident.findings.map((finding) => ` ${clean(finding.text)}`);
  const items = bestEvidence(incident, EVIDENCE_PER_INCIDENT).map((ref) => [
    `${clean(placeOf(investigation, ref), 120)}: `,
    code(clean(textOf(ref))),
  ]);
  return [paragraph(strong(`No. ${number}`), `, ${incident.kind}.`, ...findings), list(items)];
}
