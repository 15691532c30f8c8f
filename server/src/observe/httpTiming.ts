// Requests as httplog lines tell them, and the timing of any httplog line or audit event.
import type { LogRecord } from '../log/record';
import { parseDuration } from '../log/time';
import { culpritOf, type Share, type WebhookCall } from '../trace/attribute';
import type { Culprit } from '../trace/culprit';
import { sharedCopy } from '../util/sharedCopy';
import {
  auditKeyOf,
  clientName,
  isEviction,
  isHealthCheck,
  isLongRunning,
  objectOfUrl,
  withoutPort,
  withoutQuery,
} from './caller';
import { listFactsOfUrl } from './listFacts';
import type { Answer, RequestFacts, Timing } from './observations';
import { keptCaller } from './traceTiming';

/** Quicker requests are not kept, so the slow threshold cannot be set lower. */
export const MIN_SLOW_MS = 100;

/** Who asked for what, and how it ended. */
export interface HttpCall {
  verb: string;
  uri: string;
  userAgent: string;
  address: string;
  user: string;
  auditId: string;
  status: number;
  duration: number;
}

export interface HttpRequest
  extends HttpCall, Pick<RequestFacts, 'answer' | 'priorityLevel' | 'flowSchema' | 'mainPart'> {
  /** The parts of its time that the record states, largest first. */
  shares: Share[];
  calls?: WebhookCall[];
  /** Whether it went on without a webhook that failed. */
  failedOpen?: boolean;
}

const OLD_LINE = /^([A-Z]{3,7}) (\S{1,2000}): \(([^)\s]{1,30})\) (\w+)(?:[^]{0,4000}?\[([^\]]{0,400}) (\S{1,60})\])?/;
const LATENCY = /latency(?:=|":)"?([\d.a-zµ]{1,30})/;
const REFUSED_OR_FAILED = /(?:resp=|"resp": ?|s\) )(?:401|429|5\d\d)\b/;
/** The filters before the handler. An httplog line gives the time of each one that took over 100 ms. */
const FILTERS: [field: string, culprit: Culprit][] = [
  ['fl_priorityandfairness', 'queue'],
  ['fl_authentication', 'authentication'],
  ['fl_authorization', 'authorization'],
];
const BUDGET: Answer = { reason: 'disruption-budget', message: '' };

export function httplogRequest(record: LogRecord): HttpRequest | undefined {
  const old = OLD_LINE.exec(record.message);
  if (old) {
    const [, verb, uri, latency, status, userAgent = '', address = ''] = old;
    const duration = parseDuration(latency);
    return {
      verb,
      uri,
      userAgent,
      address: withoutPort(address),
      user: '',
      auditId: '',
      status: Number(status) || 101,
      duration,
      shares: [],
      answer: status === '429' && isEviction(uri) ? BUDGET : undefined,
    };
  }
  const uri = record.field('URI');
  if (uri === undefined) return undefined;
  const status = record.field('hijacked') ? 101 : Number(record.field('resp') ?? 0);
  return {
    verb: record.field('verb') ?? '',
    uri,
    userAgent: record.field('userAgent') ?? record.field('UserAgent') ?? '',
    address: withoutPort(record.field('srcIP') ?? ''),
    user: '',
    auditId: record.field('audit-ID') ?? '',
    status,
    duration: parseDuration(record.field('latency') ?? ''),
    shares: FILTERS.map(([field, culprit]) => ({
      culprit,
      webhook: '',
      duration: parseDuration(record.field(field) ?? ''),
    }))
      .filter(({ duration }) => duration > 0)
      .sort((a, b) => b.duration - a.duration),
    priorityLevel: record.field('apf_pl'),
    flowSchema: record.field('apf_fs'),
    answer: status === 429 && isEviction(uri) && !wasTurnedAway(record) ? BUDGET : undefined,
  };
}

/** Priority and fairness logs the seats of every request, but an execution time only for those that it lets run. */
function wasTurnedAway(record: LogRecord): boolean {
  return record.field('apf_iseats') !== undefined && record.field('apf_execution_time') === undefined;
}

/** Whether an httplog line is worth parsing. A verbose log is nearly all quick, successful requests. */
export function mayMatter(text: string): boolean {
  const latency = LATENCY.exec(text)?.[1];
  return latency === undefined || parseDuration(latency) >= MIN_SLOW_MS || REFUSED_OR_FAILED.test(text);
}

/** Whether a request was slow, got a 401, a 429 or a 5xx, or skipped a webhook. */
function isWorthKeeping({ verb, uri, status, duration, failedOpen }: HttpRequest): boolean {
  if (status === 429 || (status === 401 && !isHealthCheck(uri))) return true;
  // A stream's duration must not be kept, or it would count as slow.
  if (duration >= MIN_SLOW_MS) return status !== 101 && !isLongRunning(verb, uri);
  return failedOpen === true || (status >= 500 && !isHealthCheck(uri));
}

export function httpTiming(record: LogRecord, request: HttpRequest): Timing | undefined {
  const { verb, uri, status, user, address, priorityLevel, flowSchema } = request;
  if (!isWorthKeeping(request)) return undefined;
  // A clock that steps back makes an audit event end before it began.
  const duration = Math.max(0, Math.round(request.duration) || 0);
  const { culprit, webhook, duration: culpritTime } = culpritOf(request.shares, duration);
  const client = clientName(request.userAgent, address);
  const resource = objectOfUrl(uri)?.resource ?? '';
  const list = verb === 'LIST' ? listFactsOfUrl(uri) : undefined;
  return {
    record: record.index,
    operation: {
      role: record.head.format === 'audit' ? 'audit' : 'httplog',
      name: '',
      caller: keptCaller({ verb, client, resource, object: withoutQuery(uri), user }),
      nests: false,
      answer: request.answer && { ...request.answer, message: sharedCopy(request.answer.message) },
      address: sharedCopy(address),
      priorityLevel: priorityLevel && sharedCopy(priorityLevel),
      flowSchema: flowSchema && sharedCopy(flowSchema),
      queued: request.shares.find((share) => share.culprit === 'queue')?.duration,
      mainPart: request.mainPart,
      limit: list?.limit,
      hasSelector: list?.hasSelector,
    },
    lead: duration,
    duration,
    culprit,
    culpritTime: Math.round(culpritTime),
    webhook: sharedCopy(webhook),
    // A quick request has waited for nothing.
    calls:
      duration < MIN_SLOW_MS
        ? undefined
        : request.calls?.map((call) => ({ ...call, webhook: sharedCopy(call.webhook) })),
    auditKey: auditKeyOf(request.auditId),
    status,
  };
}
