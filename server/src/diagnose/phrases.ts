// Figures and phrases that the titles of several kinds share.
import { parseDuration } from '../log/time';
import { groupBy, maxBy } from '../util/collections';
import type { Interval } from '../util/intervals';
import { formatDuration, listOf, plural } from '../util/wording';
import type { Finding, LogEvent, Request } from './incident';

/** The milliseconds that a message reports in its group `took`, or 0. */
export function took({ match }: LogEvent): number {
  return parseDuration(match.values.took ?? '') || 0;
}

/** The time that one of etcd's messages is about. */
export interface Report extends Interval {
  event: LogEvent;
}

/** etcd reports an operation when it ends. */
export function reportedSpan(event: LogEvent): Report {
  return { start: event.end - took(event), end: event.end, event };
}

export function secondsWaited(requests: readonly Request[]): number {
  return requests.reduce((sum, request) => sum + request.duration, 0) / 1000;
}

/** The clients that made these requests, each once. */
export function clientsOf(requests: readonly Request[]): string[] {
  const clients = new Set<string>();
  for (const { caller } of requests) if (caller.client) clients.add(caller.client);
  return [...clients];
}

/** `9 requests from 5 clients`, `1 request from kubelet`. */
export function whoAsked(requests: readonly Request[]): string {
  const clients = clientsOf(requests);
  const from =
    clients.length === 0 ? '' : ` from ${clients.length === 1 ? clients[0] : plural(clients.length, 'client')}`;
  return plural(requests.length, 'request') + from;
}

/** Who suffered from what another client did, the hardest hit first. */
export function victimsFinding(victims: readonly Request[]): Finding[] {
  if (victims.length === 0) return [];
  const harm = (requests: Request[]): string => {
    const refused = requests.filter(({ status }) => status === 429).length;
    const waited = requests.filter(({ status }) => status !== 429);
    const longest = waited.length > 0 && upTo(maxBy(waited, ({ duration }) => duration).duration, waited.length);
    return [refused > 0 && `${refused} turned away`, longest && `${waited.length} delayed ${longest}`]
      .filter(Boolean)
      .join(', ');
  };
  const clients = [...groupBy(victims, ({ caller }) => caller.client || 'unnamed clients')]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([client, requests]) => `${client} (${harm(requests)})`);
  return [{ code: 'victims', text: `Others' requests suffered: ${listOf(clients, 8)}.`, ref: victims[0] }];
}

/** `2.1 s` for one duration, `up to 2.1 s` for the longest of several. */
export function upTo(longest: number, count: number): string {
  return `${count > 1 ? 'up to ' : ''}${formatDuration(longest)}`;
}
