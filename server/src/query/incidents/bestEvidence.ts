import { inFileOrder, sameRef, type Incident, type Ref } from '../../diagnose/incident';
import { groupBy } from '../../util/collections';

/**
 * Up to `limit` of an incident's records, in file order: its main record, the records that its findings cite, and then
 * records from each of its logs in turn.
 */
export function bestEvidence({ best, members, findings }: Incident, limit: number): Ref[] {
  if (members.length <= limit) return members;
  const preferred = [
    best,
    ...findings.flatMap(({ ref }) => members.find((member) => ref && sameRef(member, ref)) ?? []),
  ];
  const chosen = preferred
    .filter((ref, n) => preferred.findIndex((other) => sameRef(other, ref)) === n)
    .slice(0, limit);
  const files = [...groupBy(members, (member) => member.source).values()];
  for (let turn = 0; chosen.length < limit; turn++) {
    for (const member of files.flatMap((file) => file[turn] ?? [])) {
      const isCovered = turn === 0 && chosen.some((ref) => ref.source === member.source);
      if (chosen.length < limit && !isCovered && !chosen.some((ref) => sameRef(ref, member))) chosen.push(member);
    }
    if (files.every((file) => turn >= file.length)) break;
  }
  return chosen.sort(inFileOrder);
}
