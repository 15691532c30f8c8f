import { parseArgs } from 'node:util';
import { SEVERITY_RANK } from '../diagnose/incident';
import { jsonReport } from '../render/report/json';
import { markdownReport } from '../render/report/markdown';
import { textReport } from '../render/report/text';
import { escapedJson } from '../render/terminal';
import { investigateArguments, SLOW_OPTION } from './investigateArguments';
import { ExitCode, oneOf, UsageError } from './usage';

export async function check(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      format: { type: 'string', default: 'text' },
      'fail-on': { type: 'string', default: 'error' },
      redact: { type: 'boolean', default: false },
      shift: { type: 'string', multiple: true },
      ...SLOW_OPTION,
    },
  });
  const format = oneOf('format', values.format, ['text', 'json', 'markdown']);
  const failOn = oneOf('fail-on', values['fail-on'], ['error', 'warning', 'never']);
  if (values.redact && format !== 'markdown') throw new UsageError('--redact works with --format markdown only');
  if (positionals.length === 0) throw new UsageError('name a log to check, or - for standard input');

  const investigation = await investigateArguments(positionals, values);
  const reports = {
    text: (): string => textReport(investigation),
    json: (): string => escapedJson(jsonReport(investigation)),
    markdown: (): string => markdownReport(investigation, values.redact),
  };
  process.stdout.write(reports[format]());
  const worst = investigation.verdict.severity;
  return failOn !== 'never' && worst && SEVERITY_RANK[worst] <= SEVERITY_RANK[failOn]
    ? ExitCode.incidents
    : ExitCode.clean;
}
