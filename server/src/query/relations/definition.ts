import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { ServiceName } from '../../observe/observations';
import { firstIndex } from '../../util/search';
import type { Located } from '../document/logDocument';

/**
 * The target of Go to Definition, which moves one step towards the cause: from a trace step to the trace's header, from
 * a record to its incident's main record, and from a failed webhook call to the record that created the webhook's
 * Service.
 */
export function definitionOf(investigation: Investigation, { ref, record, offset }: Located): Ref | undefined {
  const headerEnd = record.isTrace ? record.message.indexOf('\n') : -1;
  if (headerEnd >= 0 && record.messageOffset(offset) > headerEnd) return ref;
  const incidents = investigation.incidentsOf(ref);
  const service = serviceCalledBy(investigation, ref);
  if (!service) return incidents[0]?.best;
  const race = incidents.flatMap(({ findings }) => findings).find(({ code }) => code === 'install-race');
  return race?.ref ?? allocationOf(investigation, service, ref) ?? incidents[0]?.best;
}

function serviceCalledBy(investigation: Investigation, ref: Ref): ServiceName | undefined {
  const log = investigation.logs[ref.source];
  if (log.isTrace(ref.record)) return undefined;
  const { matches, matchedRecords } = log;
  // Records of interleaved writers can be slightly out of order, so fall back to a linear search if the binary search
  // misses.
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

/** In the run of `call`, the last record before it that gave the Service its cluster IP, or else the first after it. */
function allocationOf(investigation: Investigation, service: ServiceName, call: Ref): Ref | undefined {
  const allocations: Ref[] = [];
  for (const source of investigation.runOf(call)) {
    const log = investigation.logs[source];
    log.matches.forEach(({ entry, values }, n) => {
      const isThisService =
        entry?.marker === 'service-allocated' &&
        values.namespace === service.namespace &&
        values.service === service.name;
      if (isThisService) allocations.push({ source, record: log.matchedRecords[n] });
    });
  }
  allocations.sort((a, b) => investigation.time(a) - investigation.time(b));
  return allocations.findLast((ref) => investigation.time(ref) <= investigation.time(call)) ?? allocations[0];
}
