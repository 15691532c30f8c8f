import type { Incident } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { TimelineChain } from '../../protocol/server/timeline';
import { spanOf } from '../../util/intervals';

/** The time that an incident covers together with its causes and consequences. Undefined if it has neither. */
export function chainOf({ incidents }: Investigation, incident: Incident): TimelineChain | undefined {
  const related = [...causesOf(incident), ...incidents.filter((other) => causesOf(other).includes(incident))];
  if (related.length === 0) return undefined;
  const chain = [incident, ...related];
  const durations = Float64Array.from(chain.flatMap(({ requests }) => requests.map(({ duration }) => duration))).sort();
  return { ...spanOf(chain), median: durations.at(Math.floor(durations.length / 2)) ?? 0 };
}

function causesOf({ causedBy }: Incident): Incident[] {
  return causedBy ? [causedBy, ...causesOf(causedBy)] : [];
}
