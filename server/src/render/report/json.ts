import { incidentId, type Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { bestEvidence } from '../../query/incidents/bestEvidence';
import { locationOf } from '../../query/labels/location';
import { formatTimestamp } from '../../util/wording';

const MAX_EVIDENCE = 20;

/** The public JSON of `check`. Fields may be added, but never changed or removed. */
export function jsonReport(
  investigation: Investigation,
  incidents: Incident[] = investigation.incidents,
  mostEvidence?: number,
): object {
  const { logs, tallies, notes, verdict, shifts } = investigation;
  return {
    version: 1,
    verdict: verdict.text,
    files: logs.map((log, source) => {
      const { levels, traces, unparsed } = tallies[source];
      return {
        path: log.source.name,
        components: log.components(),
        records: log.count,
        unparsed,
        traces,
        levels: {
          info: levels.info,
          warning: levels.warning,
          error: levels.error,
          fatal: levels.fatal,
          unknown: levels.unknown,
        },
        clock: { zone: log.clock.zone, yearAssumed: log.clock.yearAssumed, shiftMs: shifts[source] || undefined },
      };
    }),
    incidents: incidents.map((incident) => jsonIncident(investigation, incident, mostEvidence)),
    notes: notes.map(({ code, message, source }) => ({ code, message, path: logs[source ?? -1]?.source.name })),
  };
}

export function jsonIncident(
  investigation: Investigation,
  incident: Incident,
  mostEvidence: number = MAX_EVIDENCE,
): object {
  const { kind, severity, title, count, confidence, subject, ongoing, webhook, cause, failurePolicy } = incident;
  return {
    id: incidentId(incident),
    kind,
    severity,
    title,
    why: incident.why,
    start: formatTimestamp(incident.start) ?? null,
    end: formatTimestamp(incident.end) ?? null,
    count,
    confidence,
    subject,
    ongoing,
    webhook,
    cause,
    failurePolicy,
    causedBy: incident.causedBy && incidentId(incident.causedBy),
    findings: incident.findings.map(({ code, text }) => ({ code, message: text })),
    location: locationOf(investigation, incident.best),
    evidence: bestEvidence(incident, mostEvidence).map((ref) => locationOf(investigation, ref)),
  };
}
