import { parseArgs } from 'node:util';
import { compare } from '../query/compare/compare';
import { comparisonJson } from '../render/compare/json';
import { comparisonText } from '../render/compare/text';
import { escapedJson } from '../render/terminal';
import { investigate, SLOW_OPTION } from './investigate';
import { ExitCode, oneOf, UsageError } from './usage';

export async function compareRuns(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { format: { type: 'string', default: 'text' }, ...SLOW_OPTION },
  });
  const format = oneOf('format', values.format, ['text', 'json']);
  if (positionals.length !== 2) throw new UsageError('name two logs or folders: the good run, then the bad one');
  const runs = { good: await investigate([positionals[0]], values), bad: await investigate([positionals[1]], values) };
  const comparison = await compare(runs.good, runs.bad);
  process.stdout.write(
    format === 'json' ? escapedJson(comparisonJson(comparison, runs)) : comparisonText(comparison, runs),
  );
  return ExitCode.clean;
}
