// Timeline times are milliseconds since 1970 on the log's own clock: format them as UTC. All strings are plain text.

import type { RecordItem, RecordLink, Severity, TimeClass, TimeRange } from '../common';

export interface TimelineIncident extends TimeRange {
  /** Its best record. */
  link: RecordLink;
  kind: string;
  severity: Severity;
  title: string;
  /** The duration of its shortest request; 0 if it has none. */
  shortest: number;
}

/** What does not depend on the visible range. */
export interface TimelineSummary {
  name: string;
  verdict: string;
  severity?: Severity;
  notes: string[];
  /** Null for a log without times. */
  span: TimeRange | null;
  /** Records in each of the equal parts of `span`. Routine records count as info. */
  volume: Record<Severity, number[]>;
  /** For the same parts, the severity of the worst incident under way. */
  worstSeverity: (Severity | null)[];
  /** The kinds that have incidents. */
  kinds: { kind: string; label: string; count: number }[];
  /** The incident that the verdict leads with. */
  worst?: TimelineIncident;
}

export type LaneBy = 'client' | 'resource' | 'verb';

export interface TimelineQuery extends TimeRange {
  uri: string;
  /** Pixels from start to end. What would be narrower than a few is merged. */
  width: number;
  laneBy: LaneBy;
  /** Keeps what has this in its client, verb, object, webhook or title, in any case. */
  text: string;
  /** Keeps only these kinds' incidents and their records. Empty for all. */
  kinds: string[];
}

/** A request, or `count` of them that lie too close to tell apart; then the rest describes the longest. */
export interface TimelineBar extends TimeRange {
  link: RecordLink;
  count: number;
  /** Requests that overlap are stacked. From 0. */
  row: number;
  timeClass: TimeClass;
  /** `PUT leases kube-system/x`. */
  label: string;
  /** `3.5 s, 99% etcd · kubelet`. */
  detail: string;
  /** Where its time went, in order. Only for single bars that are wide enough to show it. */
  segments?: (TimeRange & { timeClass: TimeClass })[];
}

export interface TimelineLane {
  name: string;
  rows: number;
  bars: TimelineBar[];
}

export interface TimelineMark {
  link: RecordLink;
  time: number;
  count: number;
  type: 'webhook-failure' | 'service' | 'restart' | 'error';
  label: string;
}

/** One log's lanes and marks. */
interface TimelineGroup {
  name: string;
  marks: TimelineMark[];
  /** The busiest lanes; the rest share a last one. */
  lanes: TimelineLane[];
}

/** Milliseconds. `link` is the worst request. */
export interface BreakdownRow {
  name: string;
  count: number;
  total: number;
  worst: number;
  link: RecordLink;
}

/** What a range shows. Its size is bounded by the width, whatever the log's. */
export interface TimelineRange {
  /** Incidents that lie too close are merged into the worst of them, with their `count`. */
  bands: (TimelineIncident & { count: number; row: number })[];
  groups: TimelineGroup[];
  /** The largest totals. */
  breakdown: Record<'client' | 'resource' | 'webhook', BreakdownRow[]>;
  requestCount: number;
}

/** A span, a step or a gap of a request. Times are milliseconds from the request's start. */
export interface WaterfallRow extends TimeRange {
  type: 'span' | 'step' | 'gap';
  depth: number;
  name: string;
  timeClass: TimeClass;
  /** What it measures; may be empty. */
  description: string;
  /** For a nested span, whose printed duration runs on until the block was logged. */
  isUpperBound: boolean;
}

/** A selected record. */
export interface TimelineDetail extends TimeRange {
  /** For any record of a request, the one that its bar links to. */
  item: RecordItem;
  /** Empty for a record that is no request. */
  waterfall: WaterfallRow[];
  fields: [key: string, value: string][];
  incident?: TimelineIncident;
}
