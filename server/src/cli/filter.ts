import { parseArgs } from 'node:util';
import { incidentId } from '../diagnose/incident';
import type { Investigation } from '../diagnose/investigation';
import type { Criterion } from '../protocol/server/views';
import { QuestionError } from '../query/errors';
import { incidentCriterion } from '../query/filter/criteria';
import { filterRecords, MAX_CONTEXT, MAX_FILTERED_RECORDS } from '../query/filter/filter';
import { parsePeriod, type PeriodEnds } from '../query/filter/period';
import { periodOf } from '../query/sweep';
import { filteredJson, recordsText } from '../render/answers/records';
import { plural } from '../util/wording';
import { CLOCK_FLAGS, COMMON_FLAGS, LIMIT_FLAG, wholeNumber } from './flags';
import { investigateArguments } from './investigateArguments';
import { print } from './print';
import { oneOf, type ExitCode } from './usage';

/** The flags that take a criterion's value, with that criterion. */
const VALUE_FLAGS = {
  text: 'text',
  regex: 'regex',
  'source-file': 'file',
  client: 'client',
  'audit-id': 'audit',
  object: 'object',
  pattern: 'pattern',
} as const;
type ValueFlag = keyof typeof VALUE_FLAGS;

const REPEATABLE = { type: 'string', multiple: true } as const;
const OPTIONS = {
  ...COMMON_FLAGS,
  ...CLOCK_FLAGS,
  ...LIMIT_FLAG,
  ...(Object.fromEntries(Object.keys(VALUE_FLAGS).map((flag) => [flag, REPEATABLE])) as Record<
    ValueFlag,
    typeof REPEATABLE
  >),
  level: { type: 'string' },
  incident: { type: 'string' },
  'hide-routine': { type: 'boolean' },
  'hide-pattern': REPEATABLE,
  context: { type: 'string', default: '0' },
} as const;

export async function filter(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS });
  oneOf('format', values.format, ['text', 'json']);
  const context = wholeNumber('context', values.context, MAX_CONTEXT);
  const limit = wholeNumber('limit', values.limit ?? String(MAX_FILTERED_RECORDS));
  const criteria: Criterion[] = Object.entries(VALUE_FLAGS).flatMap(([flag, by]) =>
    (values[flag as ValueFlag] ?? []).map((value) => ({ by, value })),
  );
  if (values.level !== undefined)
    criteria.push({ by: 'severity', least: oneOf('level', values.level, ['warning', 'error']) });
  if (values['hide-routine']) criteria.push({ by: 'not-routine' });
  if (values['hide-pattern']) criteria.push({ by: 'not-pattern', values: values['hide-pattern'] });

  const investigation = await investigateArguments(positionals, values);
  criteria.push(...criteriaFor(investigation, values));
  const found = await filterRecords(investigation, { criteria, context }, undefined, Infinity);
  return print(filteredJson(investigation, found, { offset: 0, limit }), recordsText, values);
}

/** The criteria that can be read only once the logs are. */
function criteriaFor(investigation: Investigation, flags: PeriodEnds & { incident?: string }): Criterion[] {
  const period = parsePeriod(flags, investigation);
  const criteria: Criterion[] = period ? [{ by: 'time', ...periodOf(investigation, { period }) }] : [];
  if (flags.incident === undefined) return criteria;
  const { incidents } = investigation;
  const incident = incidents.find((each) => incidentId(each) === flags.incident);
  if (!incident)
    throw new QuestionError(
      `There is no incident "${flags.incident}". The logs have ${plural(incidents.length, 'incident')}, counted from i1.`,
    );
  return [...criteria, incidentCriterion(investigation, incident)];
}
