import type { Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { BreakdownRow, LaneBy, TimelineRange } from '../../protocol/server/timeline';
import { groupBy, maxBy, sumBy } from '../../util/collections';
import { linkTo } from '../labels/location';
import { hasMisleadingTimes } from './timeSpent';

const MAX_BREAKDOWN_ROWS = 30;

/**
 * Totals of requests by client, by resource and by webhook, each with the largest total time first. Calls during an
 * apiserver stall do not count against their webhook.
 */
export function breakdownOf(
  investigation: Investigation,
  uri: string,
  requests: Request[],
): TimelineRange['breakdown'] {
  const rows = <T extends { duration: number }>(groups: Map<string, T[]>, refOf: (item: T) => Ref): BreakdownRow[] =>
    [...groups]
      .map(([name, items]) => {
        const worst = maxBy(items, (item) => item.duration);
        return {
          name,
          count: items.length,
          total: sumBy(items, (item) => item.duration),
          worst: worst.duration,
          link: linkTo(uri, refOf(worst)),
        };
      })
      .sort((a, b) => b.total - a.total)
      .slice(0, MAX_BREAKDOWN_ROWS);
  const by = (key: 'client' | 'resource'): BreakdownRow[] =>
    rows(
      groupBy(requests, (request) => groupName(request, key)),
      (request) => request,
    );
  const calls = requests
    .filter((request) => request.calls && !hasMisleadingTimes(investigation, request))
    .flatMap((request) => (request.calls ?? []).map((call) => ({ ...call, request })));
  return {
    client: by('client'),
    resource: by('resource'),
    webhook: rows(
      groupBy(calls, (call) => call.webhook),
      (call) => call.request,
    ),
  };
}

/** The name of the client, verb or resource that a request is grouped under. */
export function groupName({ caller, operation }: Request, by: LaneBy): string {
  return caller[by] || (operation.role === 'inner' && by === 'client' ? '(apiserver itself)' : '(unknown)');
}
