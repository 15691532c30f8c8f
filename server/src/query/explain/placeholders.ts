// The values that fill the commands of an incident's checks.
import type { PlaceholderValues } from '../../catalogue/advice';
import type { EntryMatch } from '../../catalogue/matcher';
import { hasTag } from '../../catalogue/message';
import { partsOf } from '../../catalogue/subject';
import type { Incident, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { fieldValue, jsonFields } from '../../log/fields';
import type { LogRecord } from '../../log/record';
import { mutatingCallsIn } from '../../observe/auditLatency';
import { webhookOf } from '../../trace/attribute';
import { parseTrace } from '../../trace/parseTrace';
import type { Span } from '../../trace/trace';
import { traceField } from '../../trace/traceFields';
import { formatTimestamp } from '../../util/wording';

/** Logs are read from this long before an incident to this long after it. */
const MARGIN_MS = 60_000;

/** `matches` are those of the incident's best record. */
export function placeholdersOf(
  investigation: Investigation,
  incident: Incident,
  matches: EntryMatch[],
): PlaceholderValues {
  return {
    ...capturedValues(matches),
    ...timeValues(investigation, incident),
    ...subjectValues(incident),
    ...webhookValues(investigation, incident),
    ...incident.values,
  };
}

/** kubectl needs a zone, and gets UTC, in which containers log. journalctl reads a bare time as the host's own. */
function timeValues({ logs, shifts }: Investigation, { start, end, best }: Incident): PlaceholderValues {
  const stampOf = (time: number): string | undefined => formatTimestamp(time)?.slice(0, 19);
  // The host knows nothing of the user's shift.
  const shift = shifts[best.source] ?? 0;
  const [from, to] = [start - MARGIN_MS, end + MARGIN_MS].map((time) => stampOf(time - shift));
  if (!from || !to) return {};
  const isUtc = logs[best.source].clock.zone === 'UTC';
  const zone = isUtc ? ' UTC' : '';
  // A log without a zone is most likely shifted to meet logs that are in UTC.
  const since = `${isUtc ? from : stampOf(start - MARGIN_MS)}Z`;
  return { since, journalSince: from.replace('T', ' ') + zone, journalUntil: to.replace('T', ' ') + zone };
}

/** The placeholder values that an incident's subject gives. For a workload they are those of one of its pods. */
function subjectValues(incident: Incident): PlaceholderValues {
  const subject = incident.subject?.type === 'workload' ? incident.event?.match.subject : incident.subject;
  if (!subject) return {};
  const { namespace, name } = partsOf(subject);
  const place = namespace ? { namespace } : {};
  if (subject.type === 'pod') return { ...place, pod: name, kind: 'pod', name };
  if (subject.type === 'object') return { ...place, kind: /^(\w+) \S+$/.exec(subject.name)?.[1].toLowerCase(), name };
  if (subject.type === 'node') return { node: name, kind: 'node', name };
  return subject.type === 'process' ? { program: name } : {};
}

export function capturedValues(matches: EntryMatch[]): PlaceholderValues {
  const values: PlaceholderValues = Object.fromEntries(
    matches.flatMap((match) => Object.entries(match.values).filter(([, value]) => value)),
  );
  // A denial says `deployments/scale` in API group `apps`, and kubectl wants `deployments.apps` and `scale`.
  const [resource, subresource] = values.resource?.startsWith('/')
    ? [values.resource]
    : (values.resource?.split('/') ?? []);
  return { ...values, subresource, qualifiedResource: values.group ? `${resource}.${values.group}` : resource };
}

/**
 * The placeholder values for an incident's webhook. Failure messages name the webhook's Service and traces and audit
 * events its configuration, so all incidents of that webhook in the same run are searched.
 */
function webhookValues(investigation: Investigation, incident: Incident): PlaceholderValues {
  const { webhook } = incident;
  if (webhook === undefined) return {};
  const related = [
    incident,
    ...investigation.incidentsInRunOf(incident.best).filter((other) => other.webhook === webhook),
  ];
  const service = related.find((other) => other.service)?.service;
  const request = related.find((other) => other.requests.length > 0)?.requests[0];
  const records = recordsOf(request).map((ref) => investigation.record(ref));
  const call = records
    .flatMap(({ message }) => spansOf(parseTrace(message)?.root))
    .find((span) => webhookOf(span) === webhook);
  const audited = records.flatMap((record) => auditedConfigurations(record, webhook)).at(0);
  const type = /mutating|validating/.exec(call?.name ?? '')?.[0] ?? (audited && 'mutating');
  const isConversion = hasTag(incident.entry, 'conversion') || call?.name.startsWith('Call conversion');
  return {
    webhook,
    service: service?.name,
    namespace: service?.namespace,
    conversion: isConversion ? webhook : undefined,
    configuration: type && (call ? traceField(call, 'configuration') : audited),
    configurationKind: type && `${type}webhookconfiguration`,
  };
}

function recordsOf(request: Request | undefined): Request[] {
  return request ? [request, ...(request.others ?? [])] : [];
}

/** An audit event names the configuration of each mutating webhook that was called. */
function auditedConfigurations(record: LogRecord, webhook: string): string[] {
  return mutatingCallsIn(jsonFields(record.field('annotations') ?? ''))
    .filter((fields) => fieldValue(fields, 'webhook') === webhook)
    .flatMap((fields) => fieldValue(fields, 'configuration') ?? []);
}

function spansOf(span: Span | undefined): Span[] {
  return span ? [span, ...span.items.flatMap((item) => (item.type === 'span' ? spansOf(item) : []))] : [];
}
