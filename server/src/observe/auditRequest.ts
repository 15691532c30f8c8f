// Requests as audit events tell them.
import type { EntryMatch } from '../catalogue/matcher';
import { fieldValue, jsonFields, type Field } from '../log/fields';
import type { LogRecord } from '../log/record';
import { findStamp } from '../log/time';
import { firstLine } from '../util/strings';
import { truncate } from '../util/wording';
import { auditLatency } from './auditLatency';
import { knownError } from './auditMatches';
import { isEviction } from './caller';
import { MIN_SLOW_MS, type HttpCall, type HttpRequest } from './httpTiming';
import type { Answer } from './observations';

const VERBS: Record<string, string | undefined> = { create: 'POST', update: 'PUT' };
const MESSAGE_CHARS = 120;
const START_OR_STOP = /before all known HTTP paths have been installed|apiserver is shutting down/;
const CLIENT_LEFT = /(?:^|- )context canceled$|^client disconnected$/;

export interface AuditRequest extends HttpRequest {
  annotations: Field[];
  /** The message of its response, or empty. */
  message: string;
  /** The error in `message`, if it is evidence of an incident. */
  error: EntryMatch | undefined;
}

/** The request of any audit event. Its duration is the time up to the event's stage. */
export function auditCall(record: LogRecord): HttpCall {
  const verb = record.field('verb') ?? '';
  return {
    verb: VERBS[verb] ?? verb.toUpperCase(),
    uri: record.field('requestURI') ?? '',
    userAgent: record.field('userAgent') ?? '',
    address: /"([^"]*)"/.exec(record.field('sourceIPs') ?? '')?.[1] ?? '',
    user: fieldValue(jsonFields(record.field('user') ?? ''), 'username') ?? '',
    auditId: record.field('auditID') ?? '',
    status: statusOf(responseOf(record)),
    duration: durationOf(record),
  };
}

/** Whether no later event tells of the same request. */
export function isLastStage(record: LogRecord, status: number): boolean {
  const stage = record.field('stage');
  // A request that fails to authenticate has no later stage than `ResponseStarted`.
  return stage === 'ResponseComplete' || stage === 'Panic' || (status === 401 && !hasUser(record));
}

/** The request of an audit event. Undefined unless the event is its last, and it was slow or something went wrong. */
export function auditRequest(record: LogRecord): AuditRequest | undefined {
  const response = responseOf(record);
  const status = statusOf(response);
  if (!isLastStage(record, status)) return undefined;
  const duration = durationOf(record);
  const annotationsText = record.field('annotations') ?? '';
  const failedOpen = annotationsText.includes('"failed-open.');
  if (!(duration >= MIN_SLOW_MS || status === 401 || status === 429 || status >= 500 || failedOpen)) return undefined;

  const call = auditCall(record);
  const annotations = jsonFields(annotationsText);
  const message = fieldValue(response, 'message') ?? '';
  // The apiserver words the 504 for a client that has hung up as a timeout.
  const error = status >= 500 && !CLIENT_LEFT.test(message) ? knownError(record, message) : undefined;
  const isBudget = status === 429 && isEviction(call.uri) && isBudgetRefusal(message, response);
  return {
    ...call,
    ...auditLatency({ annotations, message, error, status, duration }),
    answer: isBudget
      ? { reason: 'disruption-budget', message: '' }
      : status >= 500
        ? failure(message, error)
        : undefined,
    failedOpen,
    annotations,
    message,
    error,
  };
}

function responseOf(record: LogRecord): Field[] {
  return jsonFields(record.field('responseStatus') ?? '');
}

function statusOf(response: Field[]): number {
  return Number(fieldValue(response, 'code') ?? 0);
}

function durationOf(record: LogRecord): number {
  return (record.head.stamp?.wall ?? NaN) - (findStamp(record.field('requestReceivedTimestamp') ?? '')?.wall ?? NaN);
}

function hasUser(record: LogRecord): boolean {
  return (record.field('user') ?? '').includes('"username"');
}

/** Priority and fairness refuses in plain text, which leaves the event a code but no message and no reason. */
function isBudgetRefusal(message: string, response: Field[]): boolean {
  return message ? message.includes('disruption budget') : fieldValue(response, 'reason') !== undefined;
}

function failure(message: string, error: EntryMatch | undefined): Answer {
  if (error) return { reason: 'known-error', message: '' };
  if (CLIENT_LEFT.test(message)) return { reason: 'client-left', message: '' };
  if (START_OR_STOP.test(message)) return { reason: 'start-or-stop', message: '' };
  return { reason: undefined, message: truncate(firstLine(message), MESSAGE_CHARS) };
}
