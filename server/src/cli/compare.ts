import { parseArgs } from 'node:util';
import { compare } from '../query/compare/compare';
import { comparisonJson } from '../render/compare/json';
import { comparisonText } from '../render/compare/text';
import { escapedJson } from '../render/terminal';
import { investigateArguments, SLOW_OPTION } from './investigateArguments';
import { ExitCode, oneOf, UsageError } from './usage';

export async function compareRuns(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { format: { type: 'string', default: 'text' }, ...SLOW_OPTION },
  });
  const format = oneOf('format', values.format, ['text', 'json']);
  if (positionals.length !== 2)
    throw new UsageError('name two logs, folders or archives: the good run, then the bad one');
  const runs = {
    good: await investigateArguments([positionals[0]], values),
    bad: await investigateArguments([positionals[1]], values),
  };
  const comparison = await compare(runs.good, runs.bad);
  process.stdout.write(
    format === 'json' ? escapedJson(comparisonJson(comparison, runs)) : comparisonText(comparison, runs),
  );
  return ExitCode.clean;
}
