import { parseArgs } from 'node:util';
import { compare } from '../query/compare/compare';
import { redactorFor } from '../render/answers/answer';
import { comparisonQuotes } from '../render/answers/reportParts';
import { comparisonJson } from '../render/compare/json';
import { comparisonText } from '../render/compare/text';
import { redactedJson, redactedText } from '../render/redaction/output';
import { escapedJson } from '../render/terminal';
import { COMMON_FLAGS } from './flags';
import { investigateArguments } from './investigateArguments';
import { ExitCode, oneOf, UsageError } from './usage';

export async function compareRuns(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: COMMON_FLAGS });
  const format = oneOf('format', values.format, ['text', 'json']);
  if (positionals.length !== 2)
    throw new UsageError('name two logs, folders or archives: the good run, then the bad one');
  const runs = {
    good: await investigateArguments([positionals[0]], values),
    bad: await investigateArguments([positionals[1]], values),
  };
  const comparison = await compare(runs.good, runs.bad);
  const redactor = values.redact && (await redactorFor(comparisonQuotes(comparison, runs)));
  process.stdout.write(
    format === 'json'
      ? escapedJson(redactedJson(comparisonJson(comparison, runs), redactor))
      : redactedText(comparisonText(comparison, runs), redactor),
  );
  return ExitCode.clean;
}
