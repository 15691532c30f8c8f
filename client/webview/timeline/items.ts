import type { RecordLink, TimeRange } from '../../../server/src/protocol/common';
import type {
  SubjectLane,
  TimelineBand,
  TimelineBar,
  TimelineMark,
  TimelineRange,
} from '../../../server/src/protocol/server/timeline';
import { counted } from './format';
import { overlaps } from './viewport';

/** Anything on the chart that can be selected: an incident (a band), a request (a bar) or an event (a mark). */
export type Item = TimeRange &
  ({ type: 'band'; band: TimelineBand } | { type: 'bar'; bar: TimelineBar } | { type: 'mark'; mark: TimelineMark }) & {
    link: RecordLink;
  };

export const MARK_NAMES: Record<TimelineMark['type'], string> = {
  'webhook-failure': 'Webhook failure',
  service: 'Service allocation',
  restart: 'Restart',
  error: 'Error',
};

export const bandItem = (band: TimelineBand): Item => ({
  type: 'band',
  band,
  start: band.start,
  end: band.end,
  link: band.link,
});
export const barItem = (bar: TimelineBar): Item => ({
  type: 'bar',
  bar,
  start: bar.start,
  end: bar.end,
  link: bar.link,
});
export const markItem = (mark: TimelineMark): Item => ({
  type: 'mark',
  mark,
  start: mark.time,
  end: mark.time,
  link: mark.link,
});

export function isSameRecord(a: RecordLink, b: RecordLink | undefined): boolean {
  return a.source === b?.source && a.record === b.record;
}

/** The items that overlap the visible range `view`, in time order. */
export function itemsIn({ bands, groups }: TimelineRange, view: TimeRange): Item[] {
  return [
    ...bands.map(bandItem),
    ...groups.flatMap(({ marks, lanes }) => [
      ...lanes.flatMap(({ bars }) => bars.map(barItem)),
      ...marks.map(markItem),
    ]),
  ]
    .filter((item) => overlaps(item, view))
    .sort((a, b) => a.start - b.start);
}

export interface Description {
  title: string;
  detail: string;
}

/** The text that describes an item in the tooltip and the list. */
export function describe(item: Item): Description {
  if (item.type === 'bar') {
    const { label, detail, count } = item.bar;
    return { title: label, detail: count > 1 ? `Longest of ${counted(count, 'request')}: ${detail}` : detail };
  }
  if (item.type === 'band') {
    const { title, severity, count, subject, ongoing } = item.band;
    const what = count > 1 ? `Worst of ${counted(count, 'incident')}` : `Incident, ${severity}`;
    return {
      title,
      detail: `${what}${ongoing ? ', ongoing' : ''}${subject ? ` · ${subject.type} ${subject.name}` : ''}`,
    };
  }
  const { label, type, count } = item.mark;
  return { title: label, detail: count > 1 ? `${MARK_NAMES[type]}, ${counted(count, 'record')}` : MARK_NAMES[type] };
}

/** A subject lane's label in full, and the rest of that label's tooltip. */
export function describeLane({ subject, subjectCount }: SubjectLane): Description {
  return subject
    ? { title: subject.name, detail: `Incidents of this ${subject.type}. Click to go to the worst.` }
    : {
        title: counted(subjectCount, 'more subject'),
        detail: 'They share this lane. Filter by a name to give it its own.',
      };
}
