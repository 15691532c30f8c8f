import { KINDS, INCIDENT_KINDS } from '../../catalogue/kinds';
import type { Investigation } from '../../diagnose/investigation';
import type { Criterion, Filter } from '../../protocol/server/views';
import { plural } from '../../util/wording';
import { singleLine } from '../labels/singleLine';
import { incidentFor } from './criteria';
import { formatTimeRange } from './timeRange';

/** A filter in a few words, for a tab: `errors, "lease"`. */
export function filterName({ criteria }: Filter): string {
  return singleLine(criteria.map(criterionName).join(', '));
}

/** A filter in full, with the present title of its incident. */
export function filterDescription(investigation: Investigation, { criteria, context }: Filter): string {
  const parts = criteria.map((criterion) =>
    criterion.by === 'incident'
      ? (incidentFor(investigation, criterion)?.title ?? 'an incident that has gone, as the log or a setting changed')
      : criterionName(criterion),
  );
  if (context > 0) parts.push(`with ${plural(context, 'record')} around each`);
  return singleLine(parts.join(', '));
}

function criterionName(criterion: Criterion): string {
  switch (criterion.by) {
    case 'severity':
      return criterion.least === 'error' ? 'errors' : 'warnings and errors';
    case 'not-routine':
      return 'not routine';
    case 'time':
      return formatTimeRange(criterion);
    case 'incident': {
      const kind = INCIDENT_KINDS.find((known) => known === criterion.kind);
      return kind ? KINDS[kind].label : 'incident';
    }
    case 'not-pattern':
      return `without ${plural(criterion.values.length, 'pattern')}`;
    case 'text':
      return `"${criterion.value}"`;
    default:
      return `${criterion.by} ${criterion.value}`;
  }
}
