// Figures and phrases that the titles of several kinds share.
import { parseDuration } from '../log/time';
import { formatDuration, plural } from '../util/wording';
import type { LogEvent, Request } from './incident';

/** The milliseconds that a message reports in its group `took`, or 0. */
export function took({ match }: LogEvent): number {
  return parseDuration(match.values.took ?? '') || 0;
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

/** `2.1 s` for one duration, `up to 2.1 s` for the longest of several. */
export function upTo(longest: number, count: number): string {
  return `${count > 1 ? 'up to ' : ''}${formatDuration(longest)}`;
}
