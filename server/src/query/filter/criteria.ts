import vm from 'node:vm';
import { sourceFile } from '../../catalogue/matcher';
import { sameRef, type Incident, type Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { LEVELS } from '../../log/head';
import type { Criterion } from '../../protocol/server/views';
import { escapeRegExp } from '../../util/strings';
import { QuestionError } from '../errors';
import { historyOf } from '../history/history';
import { findRecord, fingerprintOf } from '../labels/fingerprint';
import { shapeAt } from '../patterns/shapeTallies';
import { occurrencesOf } from '../relations/values';
import { isInPeriod } from '../sweep';

/** How long a user's pattern may run on one batch of records before it is stopped. */
const REGEX_LIMIT_MS = 1000;

/** Takes a batch of records and returns the records that meet a criterion. */
export type BatchFilter = (refs: Ref[]) => Ref[];

/** Whether a criterion reads each record's text, rather than the index alone. */
export function readsText({ by }: Criterion): boolean {
  return ['text', 'regex', 'audit', 'client', 'pattern', 'not-pattern'].includes(by);
}

export async function batchFilterFor(
  investigation: Investigation,
  criterion: Criterion,
  signal?: AbortSignal,
): Promise<BatchFilter> {
  if (criterion.by === 'regex') return regexFilter(investigation, criterion.value);
  const test =
    criterion.by === 'object'
      ? await historyTest(investigation, criterion.value, signal)
      : testFor(investigation, criterion);
  return (refs) => refs.filter(test);
}

export function incidentCriterion(investigation: Investigation, { best, kind }: Incident): Criterion {
  return {
    by: 'incident',
    source: best.source,
    record: best.record,
    kind,
    fingerprint: fingerprintOf(investigation, best),
  };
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

async function historyTest(
  investigation: Investigation,
  name: string,
  signal?: AbortSignal,
): Promise<(ref: Ref) => boolean> {
  const { refs } = await historyOf(investigation, name, { signal });
  const records = investigation.logs.map(() => new Set<number>());
  for (const { source, record } of refs) records[source].add(record);
  return ({ source, record }) => records[source].has(record);
}

function testFor(investigation: Investigation, criterion: Criterion): (ref: Ref) => boolean {
  const { logs } = investigation;
  switch (criterion.by) {
    case 'severity':
      return ({ source, record }) => logs[source].index.level.get(record) >= LEVELS.indexOf(criterion.least);
    case 'time':
      return (ref) => isInPeriod(investigation, ref, criterion);
    case 'pattern':
      return (ref) => shapeAt(investigation, ref) === criterion.value;
    case 'not-pattern':
      return (ref) => !criterion.values.includes(shapeAt(investigation, ref));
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
    throw new QuestionError((error as Error).message);
  }
  const script = new vm.Script('run()');
  const context = vm.createContext({});
  return (refs) => {
    const texts = refs.map((ref) => investigation.record(ref).text);
    context.run = (): Ref[] => refs.filter((_, n) => pattern.test(texts[n]));
    try {
      return script.runInContext(context, { timeout: REGEX_LIMIT_MS }) as Ref[];
    } catch {
      throw new QuestionError(
        `The pattern /${source}/ takes too long, and was stopped. Avoid nested repeats such as (a+)+.`,
      );
    }
  };
}
