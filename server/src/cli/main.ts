import { version } from '../../../package.json';
import { escapeControls } from '../render/terminal';
import { UnreadableLogError } from '../source/source';
import { check } from './check';
import { compareRuns } from './compare';
import { ExitCode, USAGE, UsageError } from './usage';

async function run([command, ...args]: string[]): Promise<ExitCode | undefined> {
  if (command === 'help' || [command, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    process.stdout.write(USAGE);
    return ExitCode.clean;
  }
  switch (command) {
    case '--version':
      process.stdout.write(`${version}\n`);
      return ExitCode.clean;
    case 'check':
      return check(args);
    case 'compare':
      return compareRuns(args);
    case 'lsp':
      // Loaded on demand, so that `check` starts quickly.
      (await import('../lsp/server')).startServer();
      return undefined;
    default:
      throw new UsageError(command === undefined ? 'name a command' : `unknown command "${command}"`);
  }
}

function fail(error: unknown): void {
  const isUsage = error instanceof UsageError || (error as NodeJS.ErrnoException).code?.startsWith('ERR_PARSE_ARGS');
  const lines =
    isUsage || error instanceof UnreadableLogError
      ? [(error as Error).message]
      : String((error as Error).stack).split('\n');
  process.stderr.write(`klog-analyzer: ${lines.map(escapeControls).join('\n')}\n${isUsage ? `\n${USAGE}` : ''}`);
  process.exitCode = ExitCode.failed;
}

// A reader such as `head` may close the pipe before the report ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit() : fail(error)));
run(process.argv.slice(2)).then((code) => (process.exitCode = code), fail);
