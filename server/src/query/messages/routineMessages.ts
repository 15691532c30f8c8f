import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';

export interface RoutineMessage {
  first: Ref;
  count: number;
}

const cache = new WeakMap<Investigation, RoutineMessage[]>();

/** Counts routine records by catalogue entry, or by source location where no entry matches. Most frequent first. */
export function routineMessages(investigation: Investigation): RoutineMessage[] {
  let messages = cache.get(investigation);
  if (messages) return messages;
  const byMessage = new Map<unknown, RoutineMessage>();
  investigation.logs.forEach((log, source) => {
    for (let record = 0; record < log.count; record++) {
      const ref = { source, record };
      if (investigation.isDuplicate(ref) || !investigation.routineReason(ref)) continue;
      const key = log.entry(record) ?? log.site(record);
      const known = byMessage.get(key);
      if (known) known.count++;
      else byMessage.set(key, { first: ref, count: 1 });
    }
  });
  cache.set(investigation, (messages = [...byMessage.values()].sort((a, b) => b.count - a.count)));
  return messages;
}
