import type { Advice, Check } from '../../catalogue/advice';
import { callCauseNamed } from '../../catalogue/callCauses';
import { CONVERSION_SERVICES, WEBHOOK_CONFIGURATIONS } from '../../catalogue/checks';
import { KINDS } from '../../catalogue/kinds';
import { matchRecord, type EntryMatch } from '../../catalogue/matcher';
import { CONVERSION_TIME, WEBHOOK_TIME } from '../../catalogue/metrics';
import { WEBHOOK_CAUSES, type WebhookCause } from '../../catalogue/webhookCauses';
import { rootCauseOf, type Finding, type Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { fillChecks, type FilledCheck } from './commands';
import { capturedValues, placeholdersOf } from './placeholders';

const MAX_CHECKS = 6;

export interface NextSteps {
  causes: string[];
  limits: string[];
  checks: FilledCheck[];
  documentation?: string;
}

const OWN_CONFIGURATION: Check = {
  purpose:
    "Read the webhook's configuration: its Service, which requests its rules match, its failurePolicy and its timeoutSeconds.",
  command: 'kubectl get {configurationKind} {configuration} -o yaml',
};

/** A conversion webhook is registered in its CRD, and has a metric of its own. */
const FOR_CONVERSION = new Map([
  [WEBHOOK_CONFIGURATIONS, CONVERSION_SERVICES],
  [WEBHOOK_TIME, CONVERSION_TIME],
]);

/** What the catalogue advises for known messages that belong to no incident. */
export function stepsForMatches(matches: EntryMatch[]): NextSteps {
  const advice = matches.map((match) => match.entry).reverse();
  return {
    causes: advice.find((entry) => entry.causes)?.causes ?? [],
    limits: [],
    checks: fillChecks(
      advice.flatMap((entry) => entry.checks ?? []),
      capturedValues(matches),
    ),
    documentation: advice.find((entry) => entry.link)?.link,
  };
}

/**
 * The likely causes and the checks for an incident, most specific first. If another incident caused it, the checks for
 * the root cause come first.
 */
export function stepsForIncident(investigation: Investigation, incident: Incident): NextSteps {
  const matches = matchRecord(investigation.record(incident.best));
  const kind = KINDS[incident.kind];
  const cause = causeAdviceOf(incident);
  const entries = matches
    .map((match) => match.entry)
    .filter((entry) => entry.kind)
    .reverse();
  const advice: Advice[] =
    incident.webhook && cause ? [cause, ...entries, kind] : [...entries, ...(cause ? [cause] : []), kind];
  const values = placeholdersOf(investigation, incident, matches);
  const listed = advice
    .flatMap(({ checks = [] }) => checks)
    .map((check) => (values.conversion && FOR_CONVERSION.get(check)) || check);
  const specific = values.configuration
    ? [OWN_CONFIGURATION, ...listed.filter((check) => check !== WEBHOOK_CONFIGURATIONS)]
    : listed;
  const root = rootCauseOf(incident);
  const inherited = root === incident ? [] : stepsForIncident(investigation, root).checks;
  const own = fillChecks(specific, values).filter(
    (check) => !inherited.some((other) => other.purpose === check.purpose),
  );
  const hasEtcdLog =
    incident.kind === 'etcd-slow' &&
    incident.members.some((member) => investigation.logs[member.source].entry(member.record)?.kind === 'etcd-slow');
  const run = investigation.runOf(incident.best);
  const causes = advice.find((entry) => entry.causes)?.causes ?? [];
  return {
    causes: causesFromEvidence(incident) ?? causes,
    limits: [
      incident.confidence === 'likely' &&
        incident.kind === 'etcd-slow' &&
        'Only reads point to etcd here, and a read can also be slow for its size or in the watch cache.',
      incident.causedBy &&
        'The link to its cause rests on timing and on what the records quote; a log cannot prove it.',
      !hasEtcdLog && kind.cannotProve,
      ...investigation.notes.map(
        ({ code, source = 0, message }) => code === 'traces-not-logged' && run.includes(source) && message,
      ),
    ].filter((limit) => typeof limit === 'string'),
    checks: [...inherited, ...own].slice(0, MAX_CHECKS),
    documentation: advice.find((entry) => entry.link)?.link,
  };
}

/**
 * The cause that the log itself points to, if any. It replaces the catalogue's list of usual causes, which would only
 * distract.
 */
function causesFromEvidence({ causedBy, findings }: Incident): string[] | undefined {
  const has = (code: Finding['code']): boolean => findings.some((finding) => finding.code === code);
  if (causedBy) return [`Most likely the incident that it falls in: ${causedBy.title}.`];
  if (has('slow-disk')) return ["etcd's disk: it is slow, or something else keeps it busy."];
  if (!has('install-race')) return undefined;
  return [
    'The webhook was registered before its Service and pods were ready. If what was created in that gap needs the webhook, recreate it, and have the install wait for the webhook.',
  ];
}

/** What the catalogue says of an incident's innermost cause. */
export function causeAdviceOf({ kind, cause, event }: Incident): Advice | undefined {
  if (kind === 'webhook-failed') return WEBHOOK_CAUSES[cause as WebhookCause];
  // The other kinds have advice of their own for what a failed call means to them.
  const isGeneric = kind === 'other-error' || kind === 'reconcile-failed' || kind === 'process-exit';
  return isGeneric ? callCauseNamed(event?.match.error?.cause) : KINDS[kind].byCause?.[cause ?? ''];
}
