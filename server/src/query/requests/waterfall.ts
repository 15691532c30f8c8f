import type { Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { WaterfallRow } from '../../protocol/server/timeline';
import { attribute, webhookOf } from '../../trace/attribute';
import { parseTrace } from '../../trace/parseTrace';
import type { Span, Step } from '../../trace/trace';
import { workOf } from '../../trace/work';
import { truncate } from '../../util/wording';
import { culpritLabel, hasMisleadingTimes, STALL_LABEL, timeClassOf } from './timeSpent';

/** Gaps shorter than this fraction of the request's duration get no row. */
const SMALLEST_GAP = 0.02;

/**
 * A request's spans and steps, and then the gaps that no step accounts for. Up to Kubernetes 1.25 each span of a
 * request was logged as a separate trace; those are nested here, as later releases print them.
 */
export function waterfallOf(investigation: Investigation, request: Request): WaterfallRow[] {
  const isStalled = hasMisleadingTimes(investigation, request);
  const rows: WaterfallRow[] = [];
  const known: { start: number; end: number }[] = [];
  for (const part of [request, ...(request.others ?? [])]) {
    const trace = parseTrace(investigation.record(part).message);
    if (!trace) continue;
    const offset = part.start - request.start;
    rows.push(...rowsOf(trace.root, undefined, part === request ? 0 : 1, offset));
    const blamed = attribute(trace).segments.filter((segment) => segment.culprit !== 'unknown');
    known.push(...blamed.map(({ start, end }) => ({ start: start + offset, end: end + offset })));
  }
  if (rows.length === 0) {
    const { duration: end, culprit } = request;
    return [
      {
        type: 'span',
        depth: 0,
        name: isStalled ? STALL_LABEL : culpritLabel(request),
        start: 0,
        end,
        timeClass: isStalled ? 'stall' : timeClassOf(culprit),
        description: 'This request has no trace, so its steps are not known.',
        isUpperBound: false,
      },
    ];
  }
  if (isStalled) return rows.map((row) => ({ ...row, timeClass: 'stall', description: '' }));
  return [...rows, ...gapsBetween(known, request.duration)];
}

function rowsOf(item: Span | Step, parent: Span | undefined, depth: number, offset: number): WaterfallRow[] {
  const work = workOf(item, parent);
  const webhook = item.type === 'span' && work?.culprit === 'webhook' ? webhookOf(item) : '';
  const row: WaterfallRow = {
    type: item.type,
    depth,
    name: truncate(webhook ? `${item.name} ${webhook}` : item.name, 160),
    start: offset + item.start,
    end: offset + item.start + item.duration,
    timeClass: timeClassOf(work?.culprit ?? 'unknown'),
    description: work?.description ?? '',
    isUpperBound: item.type === 'span' && parent !== undefined,
  };
  return item.type === 'step' ? [row] : [row, ...item.items.flatMap((child) => rowsOf(child, item, depth + 1, offset))];
}

function gapsBetween(known: { start: number; end: number }[], total: number): WaterfallRow[] {
  const gaps: WaterfallRow[] = [];
  let reached = 0;
  for (const { start, end } of [...known.sort((a, b) => a.start - b.start), { start: total, end: total }]) {
    if (start - reached >= total * SMALLEST_GAP) {
      gaps.push({
        type: 'gap',
        depth: 1,
        name: 'unattributed',
        start: reached,
        end: start,
        timeClass: 'unknown',
        description: 'No step says who had this time.',
        isUpperBound: false,
      });
    }
    reached = Math.max(reached, end);
  }
  return gaps;
}
