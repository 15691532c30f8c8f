import type { Subject } from '../../catalogue/subject';
import type { Incident, Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { TimelineIncident, TimelineMark, TimelineSubject } from '../../protocol/server/timeline';
import { IntervalIndex, type Interval } from '../../util/intervals';
import { truncate } from '../../util/wording';
import { linkTo } from '../labels/location';
import { singleLine } from '../labels/singleLine';

/** Enough for the longest namespace and name that Kubernetes allows. */
const MAX_NAME_LENGTH = 400;

/** A record that the timeline shows as a mark at one instant, such as an error or a restart. */
export interface PointEvent extends Ref, Interval {
  type: TimelineMark['type'];
  /** The text that the timeline's filter searches. */
  text: string;
}

/** The requests and events that a timeline can show, indexed by time. */
export interface TimelineModel {
  hasRequests: boolean;
  requests: IntervalIndex<Request>;
  events: IntervalIndex<PointEvent>;
}

const models = new WeakMap<Investigation, TimelineModel>();

export function timelineModel(investigation: Investigation): TimelineModel {
  let model = models.get(investigation);
  if (!model) {
    const { requests, settings } = investigation;
    const shown = requests.filter((request) => request.duration >= settings.slowThresholdMs || request.status === 429);
    model = {
      hasRequests: shown.length > 0,
      requests: new IntervalIndex(shown),
      events: new IntervalIndex(pointEventsOf(investigation)),
    };
    models.set(investigation, model);
  }
  return model;
}

function pointEventsOf(investigation: Investigation): PointEvent[] {
  const events: PointEvent[] = [];
  const add = (ref: Ref, type: PointEvent['type'], text: string): void => {
    const time = investigation.time(ref);
    events.push({ source: ref.source, record: ref.record, start: time, end: time, type, text });
  };
  investigation.logs.forEach((log, source) =>
    log.matches.forEach(({ entry, failure, shape, values }, n) => {
      const ref = { source, record: log.matchedRecords[n] };
      if (investigation.isDuplicate(ref)) return;
      if (entry?.marker === 'service-allocated') add(ref, 'service', `${values.namespace}/${values.service}`);
      else if (entry?.marker || failure?.report === 'twin' || log.matchedRecords[n - 1] === ref.record) return;
      else if (!investigation.routineReason(ref)) add(ref, failure ? 'webhook-failure' : 'error', shape);
    }),
  );
  for (const { kind, best, title } of investigation.incidents.filter(({ kind }) => kind === 'restart'))
    add(best, kind as 'restart', title);
  return events;
}

export function timelineIncident(
  uri: string,
  { best, kind, severity, title, start, end, requests, subject, ongoing = false }: Incident,
): TimelineIncident {
  const shortest = requests.reduce(
    (least, request) => Math.min(least, request.duration),
    requests.at(0)?.duration ?? 0,
  );
  return {
    link: linkTo(uri, best),
    kind,
    severity,
    title,
    start,
    end,
    shortest,
    subject: subject && timelineSubject(subject),
    ongoing,
  };
}

export function timelineSubject({ type, name }: Subject): TimelineSubject {
  return { type, name: singleLine(truncate(name, MAX_NAME_LENGTH)) };
}
