import { sourceFile } from '../../catalogue/matcher';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { FilterChoice } from '../../protocol/server/views';
import { groupBy } from '../../util/collections';
import { formatClock, plural } from '../../util/wording';
import { singleLine } from '../labels/singleLine';
import { valuesIn } from '../relations/values';
import { incidentCriterion } from './criteria';

const MAX_PER_CRITERION = 200;
const AT_CURSOR = 'at the cursor';

/**
 * The incidents, clients, source files and audit ids that the user can filter by. Values from the record `at` come
 * first.
 */
export function filterChoices(investigation: Investigation, at: Ref | undefined): FilterChoice[] {
  const record = at && investigation.record(at);
  const named = (by: 'file' | 'client' | 'audit', value: string, description: string): FilterChoice => ({
    criterion: { by, value },
    label: singleLine(value),
    description,
  });
  const incidents = [
    ...new Set([...(at ? investigation.incidentsOf(at) : []), ...investigation.incidents.slice(0, MAX_PER_CRITERION)]),
  ];
  const clients = [...groupBy(investigation.requests, (request) => request.caller.client)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const files = new Set(investigation.logs.flatMap((log) => log.index.sites.values.map(sourceFile)));
  const choices = [
    ...(record ? valuesIn(record.text, ['audit', 'client']) : []).map(({ kind, value }) =>
      named(kind as 'audit' | 'client', value, AT_CURSOR),
    ),
    named('file', sourceFile(record?.head.site ?? ''), AT_CURSOR),
    ...incidents.map((incident): FilterChoice => ({
      criterion: incidentCriterion(investigation, incident),
      label: singleLine(incident.title),
      description: formatClock(incident.start, false),
    })),
    ...clients
      .slice(0, MAX_PER_CRITERION)
      .map(([client, requests]) => named('client', client, plural(requests.length, 'timed request'))),
    ...[...files]
      .sort()
      .slice(0, 5 * MAX_PER_CRITERION)
      .map((file) => named('file', file, '')),
  ];
  return [...groupBy(choices, ({ criterion }) => JSON.stringify(criterion)).values()]
    .map(([first]) => first)
    .filter(({ label }) => label !== '');
}
