// Requests as httplog lines and audit events tell them.
import { fieldValue, jsonFields } from '../log/fields';
import type { LogRecord } from '../log/record';
import { findStamp, parseDuration } from '../log/time';
import { culpritOf, type Share } from '../trace/attribute';
import type { Culprit } from '../trace/culprit';
import type { StringTable } from '../util/strings';
import { auditKeyOf, clientName, isLongRunning, objectOfUrl, withoutQuery } from './caller';
import type { Timing } from './observations';
import { internCaller } from './traceTiming';

/** Quicker requests are not kept, so the slow threshold cannot be set lower. */
export const MIN_SLOW_MS = 100;

export interface HttpRequest {
  verb: string;
  uri: string;
  userAgent: string;
  address: string;
  user: string;
  auditId: string;
  status: number;
  duration: number;
  /** The parts of its time that the record states, largest first. */
  shares: Share[];
}

const OLD_LINE = /^([A-Z]{3,7}) (\S{1,2000}): \(([^)\s]{1,30})\) (\w+)(?:[^]{0,4000}?\[([^\]]{0,400}) (\S{1,60})\])?/;
const LATENCY = /latency(?:=|":)"?([\d.a-zµ]{1,30})/;

function sharesFrom(parts: [Culprit, string | undefined][]): Share[] {
  return parts
    .map(([culprit, text]) => ({ culprit, webhook: '', duration: parseDuration(text ?? '') }))
    .filter((share) => share.duration > 0)
    .sort((a, b) => b.duration - a.duration);
}

export function httplogRequest(record: LogRecord): HttpRequest | undefined {
  const old = OLD_LINE.exec(record.message);
  if (old) {
    const [, verb, uri, latency, status, userAgent = '', address = ''] = old;
    const duration = parseDuration(latency);
    return {
      verb,
      uri,
      userAgent,
      address,
      user: '',
      auditId: '',
      status: Number(status) || 101,
      duration,
      shares: [],
    };
  }
  const uri = record.field('URI');
  if (uri === undefined) return undefined;
  return {
    verb: record.field('verb') ?? '',
    uri,
    userAgent: record.field('userAgent') ?? record.field('UserAgent') ?? '',
    address: record.field('srcIP') ?? '',
    user: '',
    auditId: record.field('audit-ID') ?? '',
    status: record.field('hijacked') ? 101 : Number(record.field('resp') ?? 0),
    duration: parseDuration(record.field('latency') ?? ''),
    shares: sharesFrom([['queue', record.field('fl_priorityandfairness')]]),
  };
}

/** Whether an httplog line is worth parsing. A verbose log is nearly all quick, successful requests. */
export function mayMatter(text: string): boolean {
  const latency = LATENCY.exec(text)?.[1];
  return latency === undefined || parseDuration(latency) >= MIN_SLOW_MS || text.includes('resp=429');
}

const AUDIT_VERBS: Record<string, string | undefined> = { create: 'POST', update: 'PUT' };

/** The request of an audit event, if the event is its last. */
export function auditRequest(record: LogRecord): HttpRequest | undefined {
  if (record.field('stage') !== 'ResponseComplete' && record.field('stage') !== 'Panic') return undefined;
  const member = (object: string, key: string): string | undefined =>
    fieldValue(jsonFields(record.field(object) ?? ''), key);
  const annotations = jsonFields(record.field('annotations') ?? '');
  const latency = (part: string): string | undefined => fieldValue(annotations, `apiserver.latency.k8s.io/${part}`);
  const verb = record.field('verb') ?? '';
  return {
    verb: AUDIT_VERBS[verb] ?? verb.toUpperCase(),
    uri: record.field('requestURI') ?? '',
    userAgent: record.field('userAgent') ?? '',
    address: /"([^"]*)"/.exec(record.field('sourceIPs') ?? '')?.[1] ?? '',
    user: member('user', 'username') ?? '',
    auditId: record.field('auditID') ?? '',
    status: Number(member('responseStatus', 'code') ?? 0),
    duration:
      (record.head.stamp?.wall ?? NaN) - (findStamp(record.field('requestReceivedTimestamp') ?? '')?.wall ?? NaN),
    shares: sharesFrom([
      ['etcd', latency('etcd')],
      ['webhook', latency('mutating-webhook')],
      ['webhook', latency('validating-webhook')],
      ['response', latency('response-write')],
      ['queue', latency('apf-queue-wait')],
    ]),
  };
}

export function httpTiming(record: LogRecord, request: HttpRequest, strings: StringTable): Timing | undefined {
  const { verb, uri, status, user } = request;
  if (status !== 429 && (!(request.duration >= MIN_SLOW_MS) || status === 101 || isLongRunning(verb, uri)))
    return undefined;
  // A clock that steps back makes an audit event end before it began.
  const duration = Math.max(0, Math.round(request.duration) || 0);
  const { culprit, duration: culpritTime } = culpritOf(request.shares, duration);
  const client = clientName(request.userAgent, request.address.replace(/:\d+$/, ''));
  const resource = objectOfUrl(uri)?.resource ?? '';
  return {
    record: record.index,
    operation: {
      role: record.head.format === 'audit' ? 'audit' : 'httplog',
      name: '',
      caller: internCaller({ verb, client, resource, object: withoutQuery(uri), user }, strings),
      nests: false,
    },
    lead: duration,
    duration,
    culprit,
    culpritTime: Math.round(culpritTime),
    webhook: '',
    calls: undefined,
    auditKey: auditKeyOf(request.auditId),
    status,
  };
}
