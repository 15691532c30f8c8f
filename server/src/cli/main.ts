import { version } from '../../../package.json';
import { QuestionError } from '../query/errors';
import { escapeControls } from '../render/terminal';
import { UnreadableLogError } from '../source/source';
import { check } from './check';
import { compareRuns } from './compare';
import { explain } from './explain';
import { filter } from './filter';
import { clients, history, patterns } from './questions';
import { runs } from './runs';
import { lsp, mcp } from './servers';
import { ExitCode, USAGE, UsageError } from './usage';

/** A server gives no exit code, as it goes on running. */
type Command = (args: string[]) => Promise<ExitCode | undefined>;

const COMMANDS = new Map<string, Command>(
  Object.entries({ check, patterns, history, clients, explain, filter, compare: compareRuns, runs, mcp, lsp }),
);

async function run([name, ...args]: string[]): Promise<ExitCode | undefined> {
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    process.stdout.write(USAGE);
    return ExitCode.clean;
  }
  if (name === '--version') {
    process.stdout.write(`${version}\n`);
    return ExitCode.clean;
  }
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(name === undefined ? 'name a command' : `unknown command "${name}"`);
  return command(args);
}

function fail(error: unknown): void {
  const isUsage = error instanceof UsageError || (error as NodeJS.ErrnoException).code?.startsWith('ERR_PARSE_ARGS');
  const lines =
    isUsage || error instanceof UnreadableLogError || error instanceof QuestionError
      ? [(error as Error).message]
      : String((error as Error).stack).split('\n');
  process.stderr.write(`klog-analyzer: ${lines.map(escapeControls).join('\n')}\n${isUsage ? `\n${USAGE}` : ''}`);
  process.exitCode = ExitCode.failed;
}

// A reader such as `head` may close the pipe before the report ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit() : fail(error)));
run(process.argv.slice(2)).then((code) => (process.exitCode = code), fail);
