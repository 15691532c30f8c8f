import type { Request } from '../../diagnose/incident';
import { isLongRunning } from '../../observe/caller';
import { callerOf } from '../../observe/traceTiming';
import { percent, STALL_CAVEAT } from '../../query/requests/timeSpent';
import { attribute, sharesOf, webhookOf, type Share } from '../../trace/attribute';
import type { Span, Step, Trace } from '../../trace/trace';
import { traceField } from '../../trace/traceFields';
import { CULPRITS } from '../../trace/culprit';
import { workOf } from '../../trace/work';
import { formatClock, formatDuration, truncate } from '../../util/wording';
import { code, facts, paragraph, strong, type Block, type Inline } from '../markup';

const BAR_CELLS = 12;
const MAX_SHARES = 5;

/** Who asked for what, and where the time went. `request` adds what the request's other records say. */
export function describeTrace(trace: Trace, request: Request | undefined, isStalled: boolean): Block[] {
  const { root } = trace;
  const own = callerOf(root);
  const { verb, object, client } = own.verb || !request ? own : request.caller;
  const address = traceField(root, 'client');
  const name = verb || root.name || 'A trace without its header';
  const took = [' took ', strong(formatDuration(root.duration))];
  return [
    paragraph(strong(truncate(name, 80)), ...(object ? [' ', code(truncate(object, 160))] : []), ...took),
    ...facts(
      client
        ? ['From ', code(truncate(client, 60)), address && address !== client ? ` at ${truncate(address, 50)}` : '']
        : [],
      Number.isNaN(trace.started) ? [] : [`${client ? 'started' : 'Started'} ${formatClock(trace.started)}`],
    ),
    ...(isLongRunning(verb, object)
      ? [paragraph('A watch or stream stays open as long as its client likes, so this is not slowness.')]
      : isStalled
        ? [paragraph(STALL_CAVEAT)]
        : breakdown(trace, request)),
  ];
}

function breakdown(trace: Trace, request: Request | undefined): Block[] {
  const total = trace.root.duration;
  const shares = sharesOf(attribute(trace).segments).filter((share) => share.duration >= total / 200);
  if (shares.every((share) => share.culprit === 'unknown')) {
    if (!request || request.culprit === 'unknown')
      return [paragraph('No step of this trace says where the time went.')];
    const spent = `: ${formatDuration(request.culpritTime)}.`;
    return [paragraph("The request's other records say where the time went. ", ...culpritName(request), spent)];
  }
  const columns = [
    { title: 'Time went to' },
    { title: '', numeric: true },
    { title: '', numeric: true },
    { title: '' },
  ];
  const rows = shares.slice(0, MAX_SHARES).map((share) => {
    const bar = '█'.repeat(Math.round((BAR_CELLS * share.duration) / total)) || '▏';
    return [culpritName(share), [formatDuration(share.duration)], [percent(share.duration, total)], [bar]];
  });
  return [{ type: 'table', columns, rows }];
}

function culpritName({ culprit, webhook }: Pick<Share, 'culprit' | 'webhook'>): Inline[] {
  return webhook ? ['webhook ', code(truncate(webhook, 80))] : [CULPRITS[culprit]];
}

/** What a step or nested span measures. */
export function describeItem({ root }: Trace, item: Step | Span, isStalled: boolean): Block[] {
  const parent = parentOf(item, root);
  const work = workOf(item, parent);
  const culprit = work?.culprit ?? 'unknown';
  const webhook = culprit === 'webhook' ? webhookOf(item.type === 'span' ? item : (parent ?? root)) : '';
  const isStep = item.type === 'step';
  const share = isStep && root.duration > 0 ? `, ${percent(item.duration, root.duration)} of the trace` : '';
  const unknown = isStep ? 'A step times the work done before its marker. This one is not a known step.' : undefined;
  const description = isStalled ? STALL_CAVEAT : (work?.description ?? unknown);
  return [
    ...facts(
      [strong(truncate(item.name, 80) || item.type)],
      [`${isStep ? '' : 'at most '}${formatDuration(item.duration)}${share}`],
      culprit === 'unknown' || isStalled ? [] : ['counts as ', ...culpritName({ culprit, webhook })],
    ),
    ...(description ? [paragraph(description)] : []),
    ...(isStep || isStalled
      ? []
      : [paragraph("A nested span's time runs until the trace is printed, so trust its steps first.")]),
  ];
}

function parentOf(item: Step | Span, span: Span): Span | undefined {
  if (span.items.includes(item)) return span;
  for (const child of span.items) {
    const parent = child.type === 'span' ? parentOf(item, child) : undefined;
    if (parent) return parent;
  }
  return undefined;
}
