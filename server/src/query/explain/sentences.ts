// Sentences that explanations share with hovers, lists and diagnostics.
import type { Incident, RoutineReason } from '../../diagnose/incident';

/** Why a record counts as routine. A message that is always routine needs no reason. */
export const ROUTINE_REASONS: Record<RoutineReason, string | undefined> = {
  always: undefined,
  'start-or-stop': 'It is harmless here, because the process was starting or stopping.',
  brief: 'It is harmless here, because it did not last.',
  'pod-deleted': 'It is harmless here, because its pod was being deleted.',
  user: 'It matches your setting klogAnalyzer.routineMessages.',
};

export function harmlessSentence(harmless: string | undefined): string | undefined {
  return harmless && `When it is harmless: ${harmless.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}`;
}

/** Empty for an incident with no known cause among the others. */
export function causeSentence({ causedBy }: Incident): string {
  return causedBy ? `Likely a consequence of: ${causedBy.title}.` : '';
}
