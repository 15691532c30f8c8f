import type { Field } from '../../log/fields';
import { parseDuration } from '../../log/time';
import { formatDuration, truncate } from '../../util/wording';
import { code, paragraph, type Block } from '../markup';

const AUDIT_ID = "Names one request. The request's other records and its audit event carry the same id.";
const USER_AGENT = 'The program that made the request, as it names itself.';
const ADDRESS = 'The address that the request came from. It may be a load balancer or a proxy.';
const ERROR = 'The error. Each caller adds its words in front, so the root cause is at the end.';

const MEANINGS = new Map<string, string>(
  Object.entries({
    'audit-id': AUDIT_ID,
    'audit-ID': AUDIT_ID,
    auditID: AUDIT_ID,
    'user-agent': USER_AGENT,
    userAgent: USER_AGENT,
    client: ADDRESS,
    srcIP: ADDRESS,
    err: ERROR,
    error: ERROR,
    latency: 'How long the request took, from its arrival to the end of the response.',
    resp: 'The HTTP status of the response.',
    apf_pl: 'The priority level under which API Priority and Fairness queued the request.',
    apf_fs: 'The FlowSchema that chose the priority level.',
    apf_execution_time: 'How long the request ran after it left the queue.',
    configuration: 'The webhook configuration that registers this webhook.',
    UID: "Names one admission review. The webhook's own log may show it.",
    resourceVersion: 'The version of the data. A read with 0 may be served from the watch cache.',
    clusterIPs: 'The virtual addresses given to the Service.',
    logger: 'The part of the program that wrote the record.',
  }),
);

const INLINE_CHARS = 100;
const MAX_CHARS = 1200;
const MAX_LINES = 12;

/** A key, its value with the escapes undone, and what the key means if that is known. */
export function describeField({ key, value }: Field): Block[] {
  const duration = value.length < 30 && /s$/.test(value) ? parseDuration(value) : NaN;
  const name = code(truncate(key, 80));
  const blocks: Block[] =
    value.length <= INLINE_CHARS && !value.includes('\n')
      ? [
          paragraph(
            name,
            ' = ',
            value.trim() ? code(value) : 'empty',
            duration > 0 ? ` (${formatDuration(duration)})` : '',
          ),
        ]
      : [paragraph(name, ' ='), longValue(value)];
  const meaning = MEANINGS.get(key);
  return meaning ? [...blocks, paragraph(meaning)] : blocks;
}

export function isKnownField({ key }: Field): boolean {
  return MEANINGS.has(key);
}

function longValue(value: string): Block {
  const lines = truncate(value, MAX_CHARS).split('\n');
  // Use a code span for a single line, because it wraps in a hover and a code block does not.
  if (lines.length === 1) return paragraph(code(lines[0]));
  return {
    type: 'preformatted',
    text: [...lines.slice(0, MAX_LINES), ...(lines[MAX_LINES] ? ['…'] : [])].join('\n'),
  };
}
