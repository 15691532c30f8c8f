import type { Position, RecordLink, TimeRange } from '../common';
import type { Requests } from '../server/messages';

/** What the timeline page can ask of the extension. */
export interface TimelineCalls extends Pick<
  Requests,
  'klog/timelineSummary' | 'klog/timelineRange' | 'klog/timelineDetail'
> {
  reveal: { params: { link: RecordLink; takeFocus: boolean }; result: unknown };
  explain: { params: RecordLink; result: unknown };
  filter: { params: TimeRange; result: unknown };
  clients: { params: TimeRange; result: unknown };
  openLog: { params: null; result: unknown };
}

export type TimelineCall = {
  [Method in keyof TimelineCalls]: {
    type: 'call';
    id: string;
    method: Method;
    params: TimelineCalls[Method]['params'];
  };
}[keyof TimelineCalls];

export type FromTimelinePage = { type: 'ready' } | TimelineCall;

export type ToTimelinePage =
  | { type: 'open'; sessionUri: string; focus?: RecordLink }
  | { type: 'reply'; id: string; result?: unknown; error?: string }
  | { type: 'changed' }
  | { type: 'failed'; message: string }
  | { type: 'focus'; link: RecordLink }
  | { type: 'cursor'; uri: string; at: Position };
