import { clockDistance } from '../log/time';
import { attribute, culpritOf, sharesOf } from '../trace/attribute';
import type { Span, Trace } from '../trace/trace';
import { traceField } from '../trace/traceFields';
import { sharedCopy } from '../util/sharedCopy';
import { before } from '../util/strings';
import { TextMemo } from '../util/textMemo';
import { auditKeyOf, clientName, isLongRunning, objectOfUrl } from './caller';
import { listFactsOfTrace } from './listFacts';
import type { Caller, Operation, Timing } from './observations';

const HANDLER = /^(?:Get|List|Create|Update|Patch|Delete|DeleteCollection)(?:$| \/)/;
const INNER =
  /etcd3|^cacher|^Call (?:mutating|validating|conversion) webhook|^SerializeObject|^Transform(?:To|From)Storage/;
const VERBS: Record<string, string | undefined> = { Create: 'POST', Update: 'PUT' };
/** A header's start time and the record's clock disagree by more than this only across time zones. */
const MAX_PRINT_DELAY = 60_000;

/** Who made the request that a trace is about, from the fields of any Kubernetes release. */
export function callerOf(root: Span): Caller {
  // Up to 1.15 the URL is in the name.
  const [name, urlInName = ''] = root.name.includes(' /') ? root.name.split(' ') : [root.name];
  const url = traceField(root, 'url') || urlInName;
  const resource = traceField(root, 'resource');
  return {
    verb: traceField(root, 'verb') || (HANDLER.test(name) ? (VERBS[name] ?? name.toUpperCase()) : ''),
    client: clientName(traceField(root, 'user-agent'), traceField(root, 'client')),
    resource: resource ? before(resource.slice(resource.indexOf('=') + 1), '.') : (objectOfUrl(url)?.resource ?? ''),
    object: url || traceField(root, 'key'),
    user: '',
  };
}

/** Replaces the caller's strings with copies that may be kept. */
export function keptCaller(caller: Caller): Caller {
  caller.verb = sharedCopy(caller.verb);
  caller.client = sharedCopy(caller.client);
  caller.resource = sharedCopy(caller.resource);
  caller.object = sharedCopy(caller.object);
  caller.user = sharedCopy(caller.user);
  return caller;
}

interface TraceOperation extends Operation {
  isTimed: boolean;
}

/** By a trace's name and its fields after the audit id, as the same clients ask for the same objects all day. */
const operations = new TextMemo<TraceOperation>(4096);
const USUAL_FIELDS = /(?:accept:[^:]{0,400})?audit-id:/y;

/** The request that a trace block shows. `time` is the record's. Undefined for a watch or a stream. */
export function traceTimingOf(record: number, time: number, trace: Trace): Timing | undefined {
  const { root } = trace;
  const auditId = traceField(root, 'audit-id');
  const operation = cachedOperationOf(root, auditId);
  if (root.duration === 0 || !operation.isTimed || (operation.role === 'client' && isFailedList(root)))
    return undefined;
  const { segments, calls } = attribute(trace);
  const { culprit, duration: culpritTime, webhook } = culpritOf(sharesOf(segments), root.duration);
  const lead = clockDistance(trace.started, time);
  for (const call of calls) call.webhook = sharedCopy(call.webhook);
  return {
    record,
    operation: operation.name.startsWith('List') ? withListFacts(operation, root) : operation,
    lead: Math.floor(Math.abs(lead - root.duration) < MAX_PRINT_DELAY ? lead : root.duration),
    duration: Math.round(root.duration),
    culprit,
    culpritTime: Math.round(culpritTime),
    webhook: sharedCopy(webhook),
    calls: calls.length > 0 ? calls : undefined,
    auditKey: auditKeyOf(auditId),
    status: 0,
  };
}

function cachedOperationOf(root: Span, auditId: string): TraceOperation {
  // From 1.26 only `accept` comes before the audit id. Earlier the URL does, and the block is read afresh.
  USUAL_FIELDS.lastIndex = 0;
  if (!USUAL_FIELDS.test(root.fields)) return operationOf(root);
  const key = root.fields.slice(USUAL_FIELDS.lastIndex + auditId.length);
  return operations.recall(key, () => operationOf(root), root.name);
}

function withListFacts({ role, name, caller, nests }: Operation, root: Span): Operation {
  const { limit, address, listed } = listFactsOfTrace(root);
  return { role, name, caller, nests, limit, address, listed };
}

function operationOf(root: Span): TraceOperation {
  const { name } = root;
  const caller = keptCaller(callerOf(root));
  return {
    role: HANDLER.test(name) || name === '' ? 'handler' : INNER.test(name) ? 'inner' : 'client',
    name: sharedCopy(before(name, ' /')),
    caller,
    nests: root.fields.includes(',scope:'),
    isTimed: (!name.includes('Watch') || name.startsWith('Reflector')) && !isLongRunning(caller.verb, caller.object),
  };
}

/** A client's list that ended in an error was not slow but failed, which the record after it reports. */
function isFailedList({ items }: Span): boolean {
  return items.some(({ name, fields }) => name === 'Objects listed' && /^error:(?!<nil>)/.test(fields));
}
