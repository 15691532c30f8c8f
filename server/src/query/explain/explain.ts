import { KINDS } from '../../catalogue/kinds';
import { matchRecord, type EntryMatch } from '../../catalogue/matcher';
import { gistOf } from '../../catalogue/shape';
import type { Incident, Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { clientsOf } from '../../diagnose/phrases';
import { nextLike } from '../../diagnose/recurring';
import type { LogRecord } from '../../log/record';
import { shortObject } from '../../observe/caller';
import type { Explanation } from '../../protocol/server/explanation';
import { formatClock, formatDuration, listOf, truncate } from '../../util/wording';
import { recordItem } from '../labels/recordItem';
import { culpritLabel, hasMisleadingTimes, percent, timeClassOf, timeSpentOf } from '../requests/timeSpent';
import { causeAdviceOf, stepsForIncident, stepsForMatches, type NextSteps } from './advice';
import { errorChainOf } from './errorChain';
import { incidentEvidence, occurrences, sameTimeEvidence, type EvidenceGroup } from './evidence';
import { harmlessSentence, ROUTINE_REASONS } from './sentences';

const UNKNOWN_MESSAGE = 'Klog Analyzer does not know this message, but knows its innermost error.';

/** The parts of an explanation that depend on whether the record is in an incident, routine, known or unknown. */
interface Assessment extends Pick<Explanation, 'title' | 'weight' | 'matters'> {
  story: (string | undefined)[];
  evidence: EvidenceGroup[];
  steps: NextSteps;
}

/** Whether "Explain this error" is offered: on warnings, errors, slow requests and any record in an incident. */
export function offersExplanation(investigation: Investigation, ref: Ref): boolean {
  const log = investigation.logs[ref.source];
  const level = log.level(ref.record);
  if (level !== 'info' && level !== 'unknown') return true;
  const entry = log.entry(ref.record);
  // klog's JSON format logs warnings as info, and Go's HTTP server gives no level at all. So outside klog's text
  // format, judge by the catalogue entry and the level of its sample.
  if (entry && !entry.marker && (entry.kind || /^[WE]\d|^http/.test(entry.sample)) && log.format(ref.record) !== 'klog')
    return true;
  return (
    (investigation.requestOf(ref)?.duration ?? 0) >= investigation.settings.slowThresholdMs ||
    investigation.incidentsOf(ref).length > 0
  );
}

/**
 * Explains any record, using only the logs and the catalogue. `uri` is the document that the result's links refer to.
 */
export function explain(investigation: Investigation, ref: Ref, uri: string): Explanation {
  const record = investigation.record(ref);
  const request = investigation.requestOf(ref);
  const { title, weight, matters, story, evidence, steps } = assessRecord(investigation, ref, record);
  const spent = hasMisleadingTimes(investigation, ref) ? undefined : timeSpentOf(record, request);
  return {
    title,
    weight,
    matters,
    story: [...new Set([request && requestSentence(request), ...story])].filter((text): text is string =>
      Boolean(text),
    ),
    record: recordItem(investigation, ref, uri),
    errorChain: errorChainOf(record),
    timeSpent: (spent?.shares ?? []).map((share) => ({
      label: culpritLabel(share),
      timeClass: timeClassOf(share.culprit),
      duration: formatDuration(share.duration),
      percent: percent(share.duration, spent?.total ?? 1),
      share: share.duration / (spent?.total ?? 1),
    })),
    evidence: evidence.map(({ heading, refs, more }) => ({
      heading,
      more,
      items: refs.map((other) => recordItem(investigation, other, uri)),
    })),
    ...steps,
  };
}

/** False for a burst of errors of which nothing is known but that they are errors. */
export function isUnderstood({ entry, cause, kind }: Incident): boolean {
  return entry !== undefined || cause !== undefined || kind !== 'other-error';
}

function assessRecord(investigation: Investigation, ref: Ref, record: LogRecord): Assessment {
  const matches = matchRecord(record);
  // If the record is in two incidents, prefer the incident whose kind matches the record's own message.
  const incident = investigation.incidentOf(ref, ({ kind }) => kind === matches.at(0)?.entry.kind);
  if (incident && isUnderstood(incident)) return assessIncident(investigation, incident, matches);

  const { sentence, evidence } = record.isTrace ? { sentence: '', evidence: [] } : occurrences(investigation, ref);
  const entry = matches.at(-1)?.entry;
  const story = [...matches.map((match) => match.entry.meaning), sentence];
  const reason = investigation.routineReason(ref);
  const steps = stepsForMatches(matches);
  if (reason) {
    const matters = `It does not matter. ${ROUTINE_REASONS[reason] ?? 'This message is routine.'}`;
    const title = entry?.title ?? truncate(gistOf(record), 120);
    return {
      title,
      weight: 'routine',
      matters,
      story: [...story, reason === 'always' ? harmlessSentence(entry?.harmless) : undefined],
      evidence,
      steps: { ...steps, causes: [], checks: [] },
    };
  }
  const context = [...evidence, ...sameTimeEvidence(investigation, ref)];
  if (entry) {
    const matters = entry.harm === 'real' ? 'It matters.' : 'It matters only if it lasts or repeats.';
    return {
      title: entry.title,
      weight: entry.harm === 'real' ? 'warning' : 'info',
      matters,
      story: [...story, harmlessSentence(entry.harmless)],
      evidence: context,
      steps,
    };
  }
  if (record.isTrace || investigation.requestOf(ref)) {
    const matters =
      'It is part of no incident: it is under the slow threshold, long by design, or of a kind that you turned off.';
    return { title: 'A request outside any incident', weight: 'info', matters, story: [], evidence: context, steps };
  }
  const site = record.head.site ? `It was logged from ${record.head.site}. ` : '';
  return {
    title: truncate(gistOf(record), 120),
    weight: 'unknown',
    matters:
      'Klog Analyzer does not know this message, so it cannot say whether it matters. This is what the log shows.',
    story: [site + sentence],
    evidence: context,
    steps: {
      ...steps,
      checks: [
        {
          purpose:
            'Read the error from its end: the last part is usually the cause, the first what the program was doing.',
        },
        { purpose: "Search the component's source and its issue tracker for the message's fixed words." },
      ],
    },
  };
}

function requestSentence({ caller, duration, status, operation }: Request): string {
  const what = [caller.verb || operation.name, truncate(shortObject(caller.object), 160)].filter(Boolean).join(' ');
  const who = [caller.client, caller.user && `(user ${caller.user})`].filter(Boolean).join(' ');
  return `This ${what || 'request'}${who && ` from ${who}`} took ${formatDuration(duration)}${status ? ` and was answered with ${status}` : ''}.`;
}

function assessIncident(investigation: Investigation, incident: Incident, matches: EntryMatch[]): Assessment {
  const { kind, title, severity, start, end, findings, requests } = incident;
  const cause = causeAdviceOf(incident);
  const known = matches.filter(({ entry }) => entry.kind).map(({ entry }) => entry.meaning);
  const own = known.length > 0 ? known : [kind === 'other-error' ? UNKNOWN_MESSAGE : KINDS[kind].meaning];
  const meanings = kind === 'webhook-failed' ? [cause?.meaning] : [...own, cause?.meaning];
  // Where a client is the culprit, a finding lists the others.
  const clients = incident.subject?.type === 'client' ? [] : clientsOf(requests);
  const when = Number.isNaN(start)
    ? ''
    : end - start < 1
      ? `It happened at ${formatClock(start)}.`
      : `It lasted from ${formatClock(start)} to ${formatClock(end)}.`;
  return {
    title,
    weight: severity,
    matters: mattersSentence(investigation, incident),
    story: [
      incident.why && `Diagnosis: ${incident.why}`,
      ...meanings,
      `${when}${courseSentence(investigation, incident)}${clients.length > 1 ? ` It hit ${listOf(clients, 8)}.` : ''}`.trim(),
      findings.map((finding) => finding.text).join(' '),
    ],
    evidence: incidentEvidence(investigation, incident),
    steps: stepsForIncident(investigation, incident),
  };
}

/** Successes are seldom logged, so a log can show that a fault did not recur, but not that it was mended. */
function courseSentence(investigation: Investigation, incident: Incident): string {
  const { kind, ongoing, end } = incident;
  if (ongoing === undefined || !KINDS[kind].readsError) return '';
  if (ongoing) return ' Nothing in the log shows that it ended.';
  const next = nextLike(incident, investigation.incidentsInRunOf(incident.best));
  if (!next) return ' The log goes on without it.';
  const when = next.start > end ? `follows ${formatDuration(next.start - end)} later` : 'goes on after it';
  return ` A similar incident ${when}: ${next.title}.`;
}

function mattersSentence({ incidents }: Investigation, incident: Incident): string {
  const { kind, severity, failurePolicy, findings, causedBy, entry } = incident;
  if (causedBy) return 'It matters, but it is likely a consequence: start with its cause.';
  if (incidents.some((other) => other.causedBy === incident))
    return 'It matters: other incidents likely followed from it.';
  if (failurePolicy === 'Fail') return 'It matters: the webhook fails closed, so these requests were refused.';
  if (failurePolicy === 'Ignore') {
    const skipped = 'the webhook fails open, so no request failed, but they went in without its changes or checks.';
    return findings.some((finding) => finding.code === 'install-race')
      ? `It matters little if it was only the install: ${skipped}`
      : `It may matter: ${skipped}`;
  }
  if (severity === 'error')
    return KINDS[kind].readsError
      ? `It matters. ${entry?.effect ?? KINDS[kind].meaning}`
      : 'It matters: requests failed, or the control plane was harmed.';
  const harmless = entry?.harmless ?? KINDS[kind].harmless;
  const lead =
    severity === 'info'
      ? 'It probably does not matter.'
      : incident.requests.length > 0 && incident.requests.every(({ status }) => status !== 429 && status < 500)
        ? 'It slowed clients down, but the log shows no request failing for it.'
        : 'It may matter.';
  return `${lead} ${harmlessSentence(harmless) ?? ''}`.trim();
}
