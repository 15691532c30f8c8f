import type { Investigation } from '../../diagnose/investigation';
import { comparisonVerdict, incidentChanges, type IncidentChange } from './incidentChanges';
import { messageChanges, type MessageChange } from './messageChanges';
import { sideBySide, type SideBySideRow } from './sideBySide';

export interface Runs {
  good: Investigation;
  bad: Investigation;
}

export interface Comparison {
  verdict: string;
  incidents: IncidentChange[];
  sideBySide: SideBySideRow[];
  messages: MessageChange[];
}

/** Finds how a bad run differs from a good run, in its incidents and its messages. */
export async function compare(good: Investigation, bad: Investigation, signal?: AbortSignal): Promise<Comparison> {
  const incidents = incidentChanges(good, bad);
  const messages = await messageChanges(good, bad, signal);
  return { verdict: comparisonVerdict(incidents), incidents, sideBySide: sideBySide(good, bad), messages };
}
