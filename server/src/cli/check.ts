import { parseArgs } from 'node:util';
import { SEVERITY_RANK } from '../diagnose/incident';
import { redactedJson, redactedText } from '../render/redaction/output';
import { Redactor } from '../render/redaction/redactor';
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
  if (positionals.length === 0) throw new UsageError('name a log to check, or - for standard input');

  const investigation = await investigateArguments(positionals, values);
  const redactor = values.redact && (await Redactor.of([investigation]));
  const reports = {
    text: (): string => redactedText(textReport(investigation), redactor),
    json: (): string => escapedJson(redactedJson(jsonReport(investigation), redactor)),
    markdown: (): string => markdownReport(investigation, redactor),
  };
  process.stdout.write(reports[format]());
  const worst = investigation.verdict.severity;
  return failOn !== 'never' && worst && SEVERITY_RANK[worst] <= SEVERITY_RANK[failOn]
    ? ExitCode.incidents
    : ExitCode.clean;
}
