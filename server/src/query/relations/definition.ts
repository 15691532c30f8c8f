import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { ServiceName } from '../../observe/observations';
import { firstIndex } from '../../util/search';
import type { Located } from '../document/logDocument';

/** One step towards the cause: from a step to its header, from there to its incident, from a webhook to its Service. */
export function definitionOf(investigation: Investigation, { ref, record, offset }: Located): Ref | undefined {
  const headerEnd = record.isTrace ? record.message.indexOf('\n') : -1;
  if (headerEnd >= 0 && record.messageOffset(offset) > headerEnd) return ref;
  const incidents = investigation.incidentsOf(ref);
  const service = serviceCalledBy(investigation, ref);
  if (!service) return incidents[0]?.best;
  const race = incidents.flatMap(({ findings }) => findings).find(({ code }) => code === 'install-race');
  return race?.ref ?? allocationOf(investigation, service, investigation.time(ref)) ?? incidents[0]?.best;
}

function serviceCalledBy(investigation: Investigation, ref: Ref): ServiceName | undefined {
  const log = investigation.logs[ref.source];
  if (log.isTrace(ref.record)) return undefined;
  const { matches, matchedRecords } = log;
  // Interleaved writers' records are a little out of order, which only a full search is proof against.
  const guess = firstIndex(matchedRecords.length, (n) => matchedRecords[n] >= ref.record);
  let n = matchedRecords[guess] === ref.record ? guess : matchedRecords.indexOf(ref.record);
  for (; matchedRecords[n] === ref.record; n++) {
    const { failure } = matches[n];
    if (failure)
      return (
        failure.service ??
        investigation.incidentsOf(ref).find((incident) => incident.webhook === failure.webhook)?.service
      );
  }
  return undefined;
}

/** The last allocation before `time`, or else the first after it. */
function allocationOf(investigation: Investigation, service: ServiceName, time: number): Ref | undefined {
  const allocations: Ref[] = [];
  investigation.logs.forEach((log, source) =>
    log.matches.forEach(({ entry, values }, n) => {
      const isThisService =
        entry?.marker === 'service-allocated' &&
        values.namespace === service.namespace &&
        values.service === service.name;
      if (isThisService) allocations.push({ source, record: log.matchedRecords[n] });
    }),
  );
  allocations.sort((a, b) => investigation.time(a) - investigation.time(b));
  return allocations.findLast((ref) => investigation.time(ref) <= time) ?? allocations[0];
}
