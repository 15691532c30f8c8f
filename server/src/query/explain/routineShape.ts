import { shapeOf } from '../../catalogue/shape';
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { offersExplanation } from './explain';

/**
 * The text to add to the `routineMessages` setting so that records like this one become routine. Undefined if the record
 * cannot be marked that way, as for a slow request, which is judged by its duration and not by its message.
 */
export function routineShapeOf(investigation: Investigation, ref: Ref): string | undefined {
  if (!offersExplanation(investigation, ref) || investigation.routineReason(ref) || investigation.requestOf(ref))
    return undefined;
  const shape = shapeOf(investigation.record(ref));
  return /\w/.test(shape) && !investigation.logs[ref.source].entry(ref.record)?.marker ? shape : undefined;
}
