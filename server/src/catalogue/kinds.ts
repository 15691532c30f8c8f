import { plural } from '../util/wording';
import { DEFAULT_BURST_GAP_MS, type KindDefinition } from './kind';
import { KIND_DEFINITIONS } from './kindList';

export type IncidentKind = (typeof KIND_DEFINITIONS)[number]['id'];

/** A definition with its defaults filled in. */
type Kind = KindDefinition<IncidentKind, IncidentKind> &
  Required<Pick<KindDefinition, 'burstGapMs' | 'burstWeight' | 'phrase'>>;

export const INCIDENT_KINDS: readonly IncidentKind[] = KIND_DEFINITIONS.map(({ id }) => id);

export const KINDS = Object.fromEntries(
  KIND_DEFINITIONS.map((definition): [IncidentKind, Kind] => [
    definition.id,
    {
      burstGapMs: DEFAULT_BURST_GAP_MS,
      burstWeight: 1,
      phrase: ({ count }) => plural(count, definition.label),
      ...definition,
    },
  ]),
) as Record<IncidentKind, Kind>;
