import { sorted } from '../util/search';
import type { Span, Trace } from './trace';
import { traceField } from './traceFields';
import type { Culprit } from './culprit';
import { workOf } from './work';

/** A stretch of a trace's time, in milliseconds from its start. */
export interface Segment {
  start: number;
  end: number;
  culprit: Culprit;
  /** The webhook's name, or empty. */
  webhook: string;
}

export interface WebhookCall {
  webhook: string;
  duration: number;
  /** Whether a reply came. If not, `duration` is an upper bound. */
  completed: boolean;
}

export interface Attribution {
  /** In order, without gaps or overlaps. What no step covers is `unknown`. */
  segments: Segment[];
  calls: WebhookCall[];
}

/** Where claims overlap, the lowest rank has the time. */
const Rank = { measuredCall: 0, etcdStep: 1, unfinishedCall: 2, step: 3, span: 4 } as const;
interface Claim extends Segment {
  rank: number;
}

/** No real block has nearly as many; painting is quadratic in them. */
const MAX_CLAIMS = 500;

/**
 * Says where a trace's time went. Steps overlap, repeat each other and leave gaps, so their durations cannot be added:
 * each claims an interval, and the most direct evidence wins.
 */
export function attribute({ root }: Trace): Attribution {
  const claims: Claim[] = [];
  const calls: WebhookCall[] = [];
  collect(root, claims, calls);
  if (claims.length > MAX_CLAIMS) claims.sort((a, b) => b.end - b.start - (a.end - a.start)).length = MAX_CLAIMS;
  return { segments: paint(claims, root.duration), calls };
}

/** The webhook that a "Call … webhook" span is about. A conversion webhook goes by its resource definition. */
export function webhookOf(span: Span): string {
  return traceField(span, 'webhook') || traceField(span, 'custom-resource-definition');
}

function collect(span: Span, claims: Claim[], calls: WebhookCall[]): void {
  const culprit = (span.culprit ??= workOf(span)?.culprit ?? 'unknown');
  const webhook = culprit === 'webhook' ? webhookOf(span) : '';
  const reply = culprit === 'webhook' ? span.items.find((item) => item.name === 'Request completed') : undefined;
  if (culprit === 'webhook')
    calls.push({ webhook, duration: (reply ?? span).duration, completed: reply !== undefined });
  if (culprit !== 'unknown' && !reply) {
    const rank = culprit === 'webhook' ? Rank.unfinishedCall : Rank.span;
    claims.push({ start: span.start, end: span.start + span.duration, culprit, webhook, rank });
  }
  for (const item of span.items) {
    if (item.type === 'span') {
      collect(item, claims, calls);
      continue;
    }
    const by = (item.culprit ??= workOf(item, span)?.culprit ?? 'unknown');
    if (by === 'unknown') continue;
    const rank = by === 'webhook' ? Rank.measuredCall : by === 'etcd' ? Rank.etcdStep : Rank.step;
    const end = item.start + item.duration;
    claims.push({ start: item.start, end, culprit: by, webhook: by === 'webhook' ? webhook : '', rank });
  }
}

function paint(claims: Claim[], total: number): Segment[] {
  const segments: Segment[] = [];
  for (let start = 0, end; start < total; start = end) {
    let winner: Claim | undefined;
    end = total;
    for (const claim of claims) {
      if (claim.end <= start) continue;
      end = Math.min(end, claim.start > start ? claim.start : claim.end);
      // Validating webhooks run side by side: the request waited for the last one.
      const beats = !winner || claim.rank < winner.rank || (claim.rank === winner.rank && claim.end > winner.end);
      if (claim.start <= start && beats) winner = claim;
    }
    const culprit = winner?.culprit ?? 'unknown';
    const webhook = winner?.webhook ?? '';
    const last = segments.at(-1);
    if (last?.culprit === culprit && last.webhook === webhook) last.end = end;
    else segments.push({ start, end, culprit, webhook });
  }
  return segments;
}

export interface Share {
  culprit: Culprit;
  webhook: string;
  duration: number;
}

/** The time of each culprit, largest first. */
export function sharesOf(segments: Segment[]): Share[] {
  const shares: Share[] = [];
  for (const { start, end, culprit, webhook } of segments) {
    const share = shares.find((other) => other.culprit === culprit && other.webhook === webhook);
    if (share) share.duration += end - start;
    else shares.push({ culprit, webhook, duration: end - start });
  }
  return sorted(shares, (a, b) => b.duration - a.duration);
}

/** Who has at least half of the time. Reads and writes are the same storage, so they count together. */
export function culpritOf(shares: Share[], total: number): Share {
  const timeOf = (culprit: Culprit): number => shares.find((share) => share.culprit === culprit)?.duration ?? 0;
  const [writes, reads] = [timeOf('etcd'), timeOf('read')];
  if (writes + reads >= total / 2 && total > 0) {
    return { culprit: writes >= total / 10 ? 'etcd' : 'read', webhook: '', duration: writes + reads };
  }
  const known = shares.find((share) => share.culprit !== 'unknown');
  return known && known.duration >= total / 2 ? known : { culprit: 'unknown', webhook: '', duration: total };
}
