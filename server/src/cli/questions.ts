// The commands that ask one question of logs that are read together.
import { parseArgs } from 'node:util';
import type { Investigation } from '../diagnose/investigation';
import { clientsIn } from '../query/clients/clients';
import { parsePeriod } from '../query/filter/period';
import { historyOf } from '../query/history/history';
import { patternsOf } from '../query/patterns/patterns';
import type { Scope } from '../query/sweep';
import type { Page } from '../render/answers/answer';
import { clientsJson, clientsText } from '../render/answers/clients';
import { historyJson, historyText } from '../render/answers/history';
import { patternsJson, patternsText } from '../render/answers/patterns';
import { CLOCK_FLAGS, COMMON_FLAGS, LIMIT_FLAG, pageFrom } from './flags';
import { investigateArguments } from './investigateArguments';
import { print } from './print';
import { oneOf, UsageError, type ExitCode } from './usage';

const TEXT_ROWS = { patterns: 50, history: 200, clients: 50 };

interface Asked {
  investigation: Investigation;
  scope: Scope;
  page: Page;
  flags: { format: string; redact: boolean };
  /** The object's name, for `history`. */
  name: string;
}

export async function patterns(args: string[]): Promise<ExitCode> {
  const { investigation, scope, page, flags } = await read('patterns', args);
  return print(patternsJson(investigation, await patternsOf(investigation, scope), page), patternsText, flags);
}

export async function history(args: string[]): Promise<ExitCode> {
  const { investigation, scope, page, flags, name } = await read('history', args);
  const found = await historyOf(investigation, name, scope);
  return print(historyJson(investigation, found, flags.format === 'text', page), historyText, flags);
}

export async function clients(args: string[]): Promise<ExitCode> {
  const { investigation, scope, page, flags } = await read('clients', args);
  return print(clientsJson(investigation, await clientsIn(investigation, scope), page), clientsText, flags);
}

async function read(command: keyof typeof TEXT_ROWS, args: string[]): Promise<Asked> {
  const options = { ...COMMON_FLAGS, ...CLOCK_FLAGS, ...LIMIT_FLAG };
  const { values: flags, positionals } = parseArgs({ args, allowPositionals: true, options });
  oneOf('format', flags.format, ['text', 'json']);
  const page = pageFrom(flags, TEXT_ROWS[command]);
  const name = command === 'history' ? (positionals.shift() ?? '') : '';
  if (command === 'history' && (name.trim() === '' || positionals.length === 0))
    throw new UsageError('name a pod, a node or another object, and then the logs');
  const investigation = await investigateArguments(positionals, flags);
  return { investigation, scope: { period: parsePeriod(flags, investigation) }, page, flags, name };
}
