// Timeline times are milliseconds since 1970 on the log's own clock: format them as UTC. All strings are plain text.

import type { RecordItem, RecordLink, Severity, TimeClass, TimeRange, VerdictSign } from '../common';

/** The thing that an incident is about, such as a pod or a webhook. */
export interface TimelineSubject {
  type: string;
  name: string;
}

export interface TimelineIncident extends TimeRange {
  /** The incident's best record. */
  link: RecordLink;
  kind: string;
  severity: Severity;
  title: string;
  /** The duration of the incident's shortest request, or 0 if it has no requests. */
  shortest: number;
  subject?: TimelineSubject;
  /** True if the incident was still occurring where its log ends. */
  ongoing: boolean;
}

/** The time that an incident covers together with its causes and consequences. */
export interface TimelineChain extends TimeRange {
  /** The median duration of their requests, or 0 if they have no requests. */
  median: number;
}

/** Enough about a log to tell later whether it has only grown. */
export interface LogExtent {
  /** The time of its earliest record, or null if no record has a time. */
  start: number | null;
  records: number;
}

/** The timeline's data that does not depend on the visible range. */
export interface TimelineSummary {
  name: string;
  verdict: string;
  sign: VerdictSign;
  notes: string[];
  /** Null for a log without times. */
  span: TimeRange | null;
  /** By source. */
  logs: LogExtent[];
  /** The number of records in each of the equal buckets that `span` is divided into. Routine records count as info. */
  volume: Record<Severity, number[]>;
  /** For the same buckets, the severity of the worst incident under way. */
  worstSeverity: (Severity | null)[];
  /** The kinds of incident that occur in the logs. */
  kinds: { kind: string; label: string; count: number }[];
  /** The incident that the verdict mentions first. */
  worst?: TimelineIncident;
  /** Whether any incident has a subject. */
  hasSubjects: boolean;
  /** Whether any request is drawn as a bar. */
  hasRequests: boolean;
}

export type LaneBy = 'client' | 'resource' | 'verb';

export interface TimelineQuery extends TimeRange {
  uri: string;
  /** The width of the range in pixels. Items that would be only a few pixels wide are merged. */
  width: number;
  laneBy: LaneBy;
  /** Keeps the items whose client, verb, object, webhook, title or subject contains this text, ignoring case. */
  text: string;
  /** Keeps only the incidents of these kinds, and their records. An empty list keeps everything. */
  kinds: string[];
}

/** One incident, or the worst of `count` incidents that are too close to draw apart. */
export interface TimelineBand extends TimelineIncident {
  count: number;
  /** An index into `subjectLanes`. Absent for an incident without a subject, which is in the shared lane. */
  lane?: number;
  /** The band's row within its lane, from 0. */
  row: number;
}

/** The lane of one subject's incidents, or the last lane, which holds those of all remaining subjects. */
export interface SubjectLane {
  /** Absent for the lane of the remaining subjects. */
  subject?: TimelineSubject;
  subjectCount: number;
  rows: number;
  /** The best record of the lane's worst incident. */
  worst: RecordLink;
}

/**
 * One request, or `count` requests that are too close to draw apart. The other fields then describe the longest
 * request.
 */
export interface TimelineBar extends TimeRange {
  link: RecordLink;
  count: number;
  /** The bar's row within its lane, from 0. Requests that overlap in time get different rows. */
  row: number;
  timeClass: TimeClass;
  /** `PUT leases kube-system/x`. */
  label: string;
  /** `3.5 s, 99% etcd · kubelet`. */
  detail: string;
  /** Where the request's time went, in order. Set only on a bar of one request that is wide enough to show this. */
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
  /** The busiest lanes, followed by one lane for all the others. */
  lanes: TimelineLane[];
}

/** The requests of one client, resource or webhook. Durations are milliseconds, and `link` is the slowest request. */
export interface BreakdownRow {
  name: string;
  count: number;
  total: number;
  worst: number;
  link: RecordLink;
}

/** The timeline's data for a range. Its size depends on the width in pixels, and not on the size of the log. */
export interface TimelineRange {
  bands: TimelineBand[];
  /** Worst first. They depend on the filter but not on the range, so a lane may have no bands. */
  subjectLanes: SubjectLane[];
  /** Whether the filter keeps an incident without a subject, at any time. */
  hasSharedLane: boolean;
  groups: TimelineGroup[];
  /** The clients, resources and webhooks with the largest total request time. */
  breakdown: Record<'client' | 'resource' | 'webhook', BreakdownRow[]>;
  requestCount: number;
}

/** A span, a step or a gap of a request. Times are milliseconds from the request's start. */
export interface WaterfallRow extends TimeRange {
  type: 'span' | 'step' | 'gap';
  depth: number;
  name: string;
  timeClass: TimeClass;
  /** What the row measures. May be empty. */
  description: string;
  /** True for a nested span, whose printed duration includes the time until the whole block was logged. */
  isUpperBound: boolean;
}

/** A selected record. */
export interface TimelineDetail extends TimeRange {
  /** If the selected record belongs to a request, this is the record that the request's bar links to. */
  item: RecordItem;
  /** Empty for a record that is not a request. */
  waterfall: WaterfallRow[];
  /** Why the waterfall's times cannot be taken at face value, if they cannot. */
  caveat?: string;
  fields: [key: string, value: string][];
  incident?: TimelineIncident;
  /** Absent unless `incident` has a cause or a consequence. */
  chain?: TimelineChain;
}
