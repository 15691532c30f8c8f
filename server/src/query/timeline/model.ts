import type { Incident, Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { RecordLink } from '../../protocol/common';
import type { TimelineIncident, TimelineMark } from '../../protocol/server/timeline';
import { IntervalIndex, type Interval } from '../../util/intervals';

export interface Moment extends Ref, Interval {
  type: TimelineMark['type'];
  /** What the text filter looks in. */
  words: string;
}

/** All that a timeline can show, indexed by time. */
export interface TimelineModel {
  incidents: IntervalIndex<Incident>;
  requests: IntervalIndex<Request>;
  moments: IntervalIndex<Moment>;
}

const models = new WeakMap<Investigation, TimelineModel>();

export function timelineModel(investigation: Investigation): TimelineModel {
  let model = models.get(investigation);
  if (!model) {
    const { incidents, requests, settings } = investigation;
    const shown = requests.filter((request) => request.duration >= settings.slowThresholdMs || request.status === 429);
    model = {
      incidents: new IntervalIndex(incidents),
      requests: new IntervalIndex(shown),
      moments: new IntervalIndex(momentsOf(investigation)),
    };
    models.set(investigation, model);
  }
  return model;
}

function momentsOf(investigation: Investigation): Moment[] {
  const moments: Moment[] = [];
  const add = (ref: Ref, type: Moment['type'], words: string): void => {
    const time = investigation.time(ref);
    moments.push({ source: ref.source, record: ref.record, start: time, end: time, type, words });
  };
  investigation.logs.forEach((log, source) =>
    log.matches.forEach(({ entry, failure, shape, values }, n) => {
      const ref = { source, record: log.matchedRecords[n] };
      if (entry?.marker === 'service-allocated') add(ref, 'service', `${values.namespace}/${values.service}`);
      else if (entry?.marker || failure?.report === 'twin' || log.matchedRecords[n - 1] === ref.record) return;
      else if (!investigation.routineReason(ref)) add(ref, failure ? 'webhook-failure' : 'error', shape);
    }),
  );
  for (const { kind, best, title } of investigation.incidents.filter(({ kind }) => kind === 'restart'))
    add(best, kind as 'restart', title);
  return moments;
}

export function linkTo(uri: string, { source, record }: Ref): RecordLink {
  return { uri, source, record };
}

export function timelineIncident(
  uri: string,
  { best, kind, severity, title, start, end, requests }: Incident,
): TimelineIncident {
  const shortest = requests.reduce(
    (least, request) => Math.min(least, request.duration),
    requests.at(0)?.duration ?? 0,
  );
  return { link: linkTo(uri, best), kind, severity, title, start, end, shortest };
}
