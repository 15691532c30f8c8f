// The scan keeps only slow and failed requests, so the others are read again here.
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { auditCall, isLastStage } from '../../observe/auditRequest';
import { clientName, isLongRunning, objectOfUrl, withoutQuery } from '../../observe/caller';
import { httplogRequest, type HttpCall } from '../../observe/httpTiming';
import { detach } from '../../util/strings';
import { isInPeriod, sweep, type Scope } from '../sweep';
import { keyOf, LoggedCalls } from './loggedCalls';

export interface ServedRequest {
  ref: Ref;
  from: 'httplog' | 'audit' | 'trace';
  client: string;
  resource: string;
  /** The HTTP status, or 0. */
  status: number;
  /** NaN for a watch or a stream, which lasts as long as its client likes, and for a request that has not ended. */
  duration: number;
}

/** Reports each request once, from its httplog line, or else from its audit events, or else from its trace. */
export async function eachServedRequest(
  investigation: Investigation,
  scope: Scope,
  report: (request: ServedRequest) => void,
): Promise<void> {
  const { logs } = investigation;
  const hasAudit = logs.some((log) => log.components().includes('audit'));
  const logged = new LoggedCalls();
  const reportInScope = (request: ServedRequest): void => {
    if (!scope.period || isInPeriod(investigation, request.ref, scope.period)) report(request);
  };
  // The records of one request may lie on both sides of the period's edge, so they are matched in the whole logs.
  const whole = { signal: scope.signal };

  await sweep(investigation, whole, (ref) => {
    if (logs[ref.source].entry(ref.record)?.marker !== 'http-request') return;
    const call = httplogRequest(investigation.record(ref));
    if (!call) return;
    if (hasAudit) logged.add(call, investigation.time(ref));
    reportInScope(servedRequest(ref, 'httplog', call));
  });

  // A request's last event may be read before its first, as when the newer of two rotated files comes first.
  const finished = new Set<number>();
  const unfinished = new Map<number, ServedRequest>();
  await sweep(investigation, whole, (ref) => {
    if (logs[ref.source].format(ref.record) !== 'audit') return;
    const record = investigation.record(ref);
    const call = auditCall(record);
    const key = keyOf(call.auditId);
    if (!isLastStage(record, call.status)) {
      if (!logged.has(call) && !finished.has(key)) unfinished.set(key, unfinishedRequest(ref, call));
      return;
    }
    finished.add(key);
    unfinished.delete(key);
    if (!logged.take(call, investigation.time(ref))) reportInScope(servedRequest(ref, 'audit', call));
  });
  unfinished.forEach(reportInScope);

  for (const request of investigation.requests) {
    const { operation, others, caller, status, duration } = request;
    if (
      operation.role !== 'handler' ||
      others?.some(({ operation: { role } }) => role === 'httplog' || role === 'audit')
    )
      continue;
    const resource = caller.resource || resourceOf(caller.object);
    reportInScope({ ref: request, from: 'trace', client: caller.client, resource, status, duration });
  }
}

function servedRequest(ref: Ref, from: ServedRequest['from'], call: HttpCall): ServedRequest {
  const { verb, uri, userAgent, address, status } = call;
  const duration = status === 101 || isLongRunning(verb, uri) ? NaN : Math.max(0, call.duration);
  return { ref, from, client: clientName(userAgent, address), resource: resourceOf(uri), status, duration };
}

function unfinishedRequest(ref: Ref, call: HttpCall): ServedRequest {
  const request = servedRequest(ref, 'audit', call);
  return { ...request, client: detach(request.client), resource: detach(request.resource), duration: NaN };
}

/** For a URL that is no resource's, its first part, such as `/readyz` or `/apis`. */
function resourceOf(uri: string): string {
  return objectOfUrl(uri)?.resource ?? withoutQuery(uri).split('/', 2).join('/');
}
