import vm from 'node:vm';
import { sourceFile } from '../../catalogue/matcher';
import { sameRef, type Incident, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { LEVELS } from '../../log/head';
import type { Criterion } from '../../protocol/server/views';
import { escapeRegExp } from '../../util/strings';
import { findRecord } from '../labels/fingerprint';
import { occurrencesOf } from '../relations/values';

/** How long a user's pattern may run on one batch of records before it is stopped. */
const REGEX_LIMIT_MS = 1000;

/** A filter that cannot be carried out. Its message is for the user. */
export class FilterError extends Error {}

/** Takes a batch of records and returns the records that meet a criterion. */
export type BatchFilter = (refs: Ref[]) => Ref[];

/** Whether a criterion reads each record's text, rather than the index alone. */
export function readsText({ by }: Criterion): boolean {
  return by === 'text' || by === 'regex' || by === 'audit' || by === 'client';
}

export function batchFilterFor(investigation: Investigation, criterion: Criterion): BatchFilter {
  if (criterion.by === 'regex') return regexFilter(investigation, criterion.value);
  const test = testFor(investigation, criterion);
  return (refs) => refs.filter(test);
}

/** The incident that a criterion names. A growing incident may get a new best record, but it keeps the old one. */
export function incidentFor(
  investigation: Investigation,
  criterion: Extract<Criterion, { by: 'incident' }>,
): Incident | undefined {
  const ref = findRecord(investigation, criterion);
  if (!ref) return undefined;
  const ofKind = investigation.incidentsOf(ref).find(({ kind }) => kind === criterion.kind);
  return ofKind ?? investigation.incidentOf(ref, ({ best }) => sameRef(best, ref));
}

function testFor(investigation: Investigation, criterion: Criterion): (ref: Ref) => boolean {
  const { logs } = investigation;
  switch (criterion.by) {
    case 'severity':
      return ({ source, record }) => logs[source].index.level.get(record) >= LEVELS.indexOf(criterion.least);
    case 'time':
      return (ref) => {
        // A slow request matches if any part of its duration is in the range, not only the moment when it was logged.
        const time = investigation.time(ref);
        return time >= criterion.start && (investigation.requestOf(ref)?.start ?? time) <= criterion.end;
      };
    case 'file':
      return ({ source, record }) => sourceFile(logs[source].site(record)) === criterion.value;
    case 'incident': {
      const incident = incidentFor(investigation, criterion);
      return (ref) => incident !== undefined && investigation.incidentsOf(ref).includes(incident);
    }
    case 'not-routine':
      return (ref) => investigation.routineReason(ref) === undefined;
    case 'client':
    case 'audit': {
      const { by, value } = criterion;
      return (ref) => {
        const { text } = investigation.record(ref);
        return (
          text.includes(value) &&
          (by === 'audit' ||
            occurrencesOf(by, value, text).length > 0 ||
            occurrencesOf('address', value, text).length > 0)
        );
      };
    }
    default: {
      const pattern = new RegExp(escapeRegExp(criterion.value), 'i');
      return (ref) => pattern.test(investigation.record(ref).text);
    }
  }
}

/**
 * Runs the pattern inside a `vm` script, because only a script's timeout can interrupt a regular expression that is
 * backtracking.
 */
function regexFilter(investigation: Investigation, source: string): BatchFilter {
  let pattern: RegExp;
  try {
    pattern = new RegExp(source, 'm');
  } catch (error) {
    throw new FilterError((error as Error).message);
  }
  const script = new vm.Script('run()');
  const context = vm.createContext({});
  return (refs) => {
    const texts = refs.map((ref) => investigation.record(ref).text);
    context.run = (): Ref[] => refs.filter((_, n) => pattern.test(texts[n]));
    try {
      return script.runInContext(context, { timeout: REGEX_LIMIT_MS }) as Ref[];
    } catch {
      throw new FilterError(
        `The pattern /${source}/ takes too long, and was stopped. Avoid nested repeats such as (a+)+.`,
      );
    }
  };
}
