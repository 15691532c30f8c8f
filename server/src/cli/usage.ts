export const ExitCode = { clean: 0, incidents: 1, failed: 2 } as const;
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

export const USAGE = `Usage:
  klog-analyzer check FILE...       Analyse logs, folders and archives as one. - is standard input.
    --format text|json|markdown     Default: text.
    --fail-on error|warning|never   The severity that makes the exit code 1. Default: error.
    --slow-ms N                     A request is slow from N ms. Default: 500.
    --shift FILE=DURATION           Move a log's clock, as in etcd.log=-2h. May be repeated.
    --redact                        In markdown, replace addresses, user names and tokens.
  klog-analyzer compare GOOD BAD    Say what sets a bad run apart from a good one.
    --format text|json              Default: text.
    --slow-ms N                     As above.
  klog-analyzer lsp                 Run the language server on standard input and output.

Exit codes: 0 nothing at that severity; 1 incidents at that severity; 2 bad usage or an unreadable log.
`;

export class UsageError extends Error {}

export function oneOf<T extends string>(flag: string, value: string, choices: readonly T[]): T {
  if (!choices.includes(value as T)) throw new UsageError(`--${flag} takes ${choices.join(', ')}, not "${value}"`);
  return value as T;
}
