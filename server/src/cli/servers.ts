// The servers are loaded on demand, so that the other commands start quickly.
import { parseArgs } from 'node:util';
import { version } from '../../../package.json';
import { DEFAULT_SETTINGS } from '../diagnose/settings';
import { COMMON_FLAGS, settingsFrom } from './flags';

export async function lsp(): Promise<undefined> {
  (await import('../lsp/server')).startServer();
}

export async function mcp(args: string[]): Promise<undefined> {
  const { routine, 'slow-ms': slowMs } = COMMON_FLAGS;
  const { values } = parseArgs({ args, options: { routine, 'slow-ms': slowMs, 'no-redact': { type: 'boolean' } } });
  const settings = { ...DEFAULT_SETTINGS, ...settingsFrom(values) };
  (await import('../mcp/server')).startMcpServer({ version, settings, redacts: !values['no-redact'] });
}
