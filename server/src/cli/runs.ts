import { parseArgs } from 'node:util';
import { problemsInRuns } from '../query/runs/runs';
import { runsJson, runsText } from '../render/answers/runs';
import { openRuns } from '../session/runs';
import { COMMON_FLAGS, LIMIT_FLAG, pageFrom } from './flags';
import { investigateArguments } from './investigateArguments';
import { print } from './print';
import { oneOf, type ExitCode } from './usage';

const TEXT_ROWS = 50;

export async function runs(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...COMMON_FLAGS, ...LIMIT_FLAG },
  });
  oneOf('format', values.format, ['text', 'json']);
  const page = pageFrom(values, TEXT_ROWS);
  const opened = await openRuns(positionals, async (name) => ({
    name,
    investigation: await investigateArguments([name], values),
  }));
  const problems = problemsInRuns(opened.runs.map(({ investigation }) => investigation));
  return print(runsJson(opened, problems, page), runsText, values);
}
