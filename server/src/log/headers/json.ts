// One JSON object to a line: Kubernetes' own, etcd's, controller-runtime's, and audit events.
import { fieldValue, jsonFields, standardField, type Field } from '../fields';
import { headOf, levelNamed, type Head, type Level } from '../head';
import { findStamp, parseStamp } from '../time';

export function readJson(text: string): Head | undefined {
  return headOfMembers(jsonFields(text));
}

export function headOfMembers(members: Field[]): Head | undefined {
  if (fieldValue(members, 'auditID') !== undefined) {
    return { ...headOf('audit', 'info', 0, findStamp(fieldValue(members, 'stageTimestamp') ?? '')), members };
  }
  const level = standardField(members, 'level', ['severity', 'log.level'])?.value;
  // An API error or a web server's answer has a `message` too, but no level.
  const message = standardField(members, 'msg', level === undefined ? [] : ['message']);
  if (!message) return undefined;
  const time = fieldValue(members, 'ts') ?? standardField(members, 'time', ['timestamp', '@timestamp'])?.value;
  const caller = members.find((member) => member.key === 'caller');
  const head = headOf(
    'json',
    level === undefined ? impliedLevel(members) : namedLevel(level),
    message.valueStart,
    parseStamp(time ?? ''),
  );
  return { ...head, site: caller?.value ?? '', siteStart: caller?.valueStart ?? 0, message, members };
}

/** A number below 10 is logr's verbosity. From 10 on it is on the scale of bunyan and pino. */
function namedLevel(name: string): Level {
  if (!/^-?\d{1,3}$/.test(name)) return levelNamed(name);
  const number = Number(name);
  return number >= 60 ? 'fatal' : number >= 50 ? 'error' : number >= 40 ? 'warning' : 'info';
}

function impliedLevel(members: Field[]): Level {
  const has = (key: string): boolean => members.some((member) => member.key === key);
  // Kubernetes writes no level. Errors have no `v`; before `caller` was added they had, and only `err` tells.
  if (has('v')) return !has('caller') && has('err') ? 'error' : 'info';
  const isKubernetes = members.some(({ key, quoted }) => key === 'ts' && !quoted);
  const hasError = members.some(
    ({ key, value }) => (key === 'err' || key === 'error') && value !== '' && value !== 'null',
  );
  return isKubernetes || hasError ? 'error' : 'unknown';
}
