import type { Incident, Ref, Request } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { TimelineQuery } from '../../protocol/server/timeline';
import type { PointEvent } from './model';

/** Says which items the timeline's filter box and choice of kind keep. */
export interface TimelineFilter {
  /** Filters with the same key keep the same items. */
  key: string;
  keepsIncident: (incident: Incident) => boolean;
  keepsRequest: (request: Request) => boolean;
  keepsEvent: (event: PointEvent) => boolean;
}

export function timelineFilter(investigation: Investigation, { text, kinds }: TimelineQuery): TimelineFilter {
  const sought = text.trim().toLowerCase();
  const has = (...texts: string[]): boolean => texts.some((candidate) => candidate.toLowerCase().includes(sought));
  const isWanted = ({ kind }: Incident): boolean => kinds.length === 0 || kinds.includes(kind);
  const isOfKind = (ref: Ref): boolean => kinds.length === 0 || investigation.incidentsOf(ref).some(isWanted);
  const requestMatches = ({ caller, webhook }: Request): boolean =>
    has(caller.client, caller.verb, caller.object, caller.user, webhook);
  const incidentMatches = ({ title, subject }: Incident): boolean =>
    has(title, subject ? `${subject.type} ${subject.name}` : '');
  const isInMatchingIncident = (ref: Ref): boolean => investigation.incidentsOf(ref).some(incidentMatches);
  return {
    key: JSON.stringify([sought, kinds]),
    keepsIncident: (incident) =>
      isWanted(incident) && (sought === '' || incidentMatches(incident) || incident.requests.some(requestMatches)),
    keepsRequest: (request) =>
      isOfKind(request) && (sought === '' || requestMatches(request) || isInMatchingIncident(request)),
    keepsEvent: (event) => isOfKind(event) && (sought === '' || has(event.text) || isInMatchingIncident(event)),
  };
}
