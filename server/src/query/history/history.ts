import { inFileOrder, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { anyOf } from '../../util/strings';
import { rowsContaining } from '../relations/search';
import { isInPeriod, sweep, type Scope } from '../sweep';
import { Identity } from './identity';
import { knownNames } from './names';

/** From a name to its UID, to its sandbox, to its containers. */
const MAX_JOINS = 3;

export interface History {
  identity: Identity;
  /** In time order. */
  refs: Ref[];
  /** How many more records there are outside the period that was asked for. */
  outsidePeriod: number;
  /** If no record has the name, the longer names that it is a part of. */
  similar: string[];
}

/** The records of all logs that name a pod, a node or another object, or have its UID or one of its container ids. */
export async function historyOf(investigation: Investigation, name: string, scope: Scope = {}): Promise<History> {
  const identity = new Identity(name);
  const found = investigation.logs.map(() => new Set<number>());
  const add = ({ source, record }: Ref): unknown => found[source].add(record);
  // The whole logs are searched, because the record that ties an id to the name may lie outside the period.
  const search = (needles: string[], read: (text: string, ref: Ref) => void): Promise<void> => {
    const needle = anyOf(needles);
    const visit = (ref: Ref): void => {
      const { text } = investigation.record(ref);
      if (text.search(needle) >= 0) read(text, ref);
    };
    return sweep(investigation, { signal: scope.signal }, visit, (source, from, past) =>
      rowsContaining(investigation.logs[source], needle, from, past),
    );
  };

  if (identity.name === '') return { identity, refs: [], outsidePeriod: 0, similar: [] };
  const doubtful: Ref[] = [];
  await search([identity.name], (text, ref) => {
    const isNamed = identity.readByName(text);
    if (isNamed === 'yes') add(ref);
    else if (isNamed === 'maybe') doubtful.push(ref);
  });
  if (identity.owner) return historyOf(investigation, identity.owner, scope);
  if ([...identity.namespaces].every((namespace) => namespace === identity.namespace)) doubtful.forEach(add);

  const searched = new Set<string>();
  for (let join = 0; join < MAX_JOINS; join++) {
    const ids = identity.ids.filter((id) => !searched.has(id));
    if (ids.length === 0) break;
    for (const id of ids) searched.add(id);
    await search(ids, (text, ref) => {
      add(ref);
      identity.readById(text);
    });
  }

  const { period } = scope;
  const all = found.flatMap((records, source) => Array.from(records, (record) => ({ source, record })));
  const refs = all.filter((ref) => !period || isInPeriod(investigation, ref, period));
  const part = identity.name.toLowerCase();
  const similar = all.length > 0 ? [] : knownNames(investigation).filter((known) => known.includes(part));
  return { identity, refs: inTimeOrder(investigation, refs), outsidePeriod: all.length - refs.length, similar };
}

/** Records without a time come last. */
function inTimeOrder(investigation: Investigation, refs: Ref[]): Ref[] {
  const timeOf = (ref: Ref): number => investigation.time(ref) || Number.MAX_VALUE;
  return refs.sort((a, b) => timeOf(a) - timeOf(b) || inFileOrder(a, b));
}
