import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { LogRecord } from '../../log/record';
import { bestEvidence } from '../../query/incidents/bestEvidence';
import { topIncidents } from '../../query/incidents/topIncidents';

const EVIDENCE_PER_LISTED = 200;
/** Beyond the records that a title or a finding is sure to quote, no more than these are read. */
const MAX_FURTHER_RECORDS = 5000;

/** The records that the verdict and the incidents' titles, findings and commands can quote. Some come twice. */
export function* quotedRecords(investigation: Investigation): Generator<Ref> {
  const { incidents } = investigation;
  for (const { incident } of topIncidents(incidents).listed) yield* bestEvidence(incident, EVIDENCE_PER_LISTED);
  let further = MAX_FURTHER_RECORDS;
  const titles = new Set<string>();
  for (const { title, best, event, events, findings } of incidents) {
    for (const { ref } of findings) if (ref) yield ref;
    // A title that was seen before shows nothing new, and one that quotes a whole message hides no context.
    if (further === 0 && (titles.has(title) || quotesWhole(title, investigation.record(best)))) continue;
    titles.add(title);
    yield best;
    if (event && event !== best) yield event;
    for (const other of events.slice(0, Math.min(further, EVIDENCE_PER_LISTED))) {
      further--;
      yield other;
    }
  }
}

function quotesWhole(title: string, { head, message }: LogRecord): boolean {
  return !head.members && title.includes(message);
}
