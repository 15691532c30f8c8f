// The commands that the server puts in code lenses, code actions and hovers.

import type { Command } from 'vscode-languageserver';
import type { Ref } from '../diagnose/incident';
import type { Investigation } from '../diagnose/investigation';
import type { Position, RecordLink } from '../protocol/common';
import type { ClientCommands } from '../protocol/server/messages';
import { FileDocument } from '../query/document/fileDocument';
import type { LogDocument } from '../query/document/logDocument';
import { offersExplanation } from '../query/explain/explain';
import { routineOfferFor } from '../query/explain/routineOffer';
import { lastingLinkTo } from '../query/labels/fingerprint';
import type { Client } from './client';

/** The server runs this command itself, for editors that do not have our extension. */
export const EXPLAIN_AS_MARKDOWN = 'klogAnalyzer.explainAsMarkdown';

const RESTORE_TITLES = {
  flattened: 'Open restored view: this log has lost its line breaks',
  wrapped: 'Open restored view, without line prefixes and escapes',
};

/** A command that our extension runs. */
export function clientCommand<Id extends keyof ClientCommands>(
  title: string,
  command: Id,
  args: ClientCommands[Id],
): Command {
  return { title, command, arguments: args };
}

/**
 * The command that opens a log's restored view. Undefined for a view, and for a plain log, which needs no restoring.
 */
export function restoreCommand(document: LogDocument, uri: string, at?: Position): Command | undefined {
  const layout = document instanceof FileDocument ? document.log.layout : 'plain';
  if (layout === 'plain') return undefined;
  return clientCommand(RESTORE_TITLES[layout], 'klogAnalyzer.openRestoredView', at ? [uri, at] : [uri]);
}

/** Whether the editor lacks our extension's panel, but can be asked to open a Markdown file. */
export function explainsAsMarkdown(client: Client): boolean {
  return !client.isExtension && client.capabilities.window?.showDocument?.support === true;
}

/** The command that explains a record. Undefined for an editor that has no way to show an explanation. */
export function explainCommand(
  client: Client,
  link: RecordLink,
  title: string = 'Explain this error',
): Command | undefined {
  if (client.isExtension) return clientCommand(title, 'klogAnalyzer.explain', [link]);
  return explainsAsMarkdown(client) ? { title, command: EXPLAIN_AS_MARKDOWN, arguments: [link] } : undefined;
}

/** What the light bulb and the hover offer for a record: to explain it, and to treat it as routine. */
export function recordCommands(client: Client, investigation: Investigation, uri: string, ref: Ref): Command[] {
  if (!offersExplanation(investigation, ref)) return [];
  const link = lastingLinkTo(investigation, uri, ref);
  const canMark = client.isExtension && routineOfferFor(investigation, ref) !== undefined;
  return [
    explainCommand(client, link),
    canMark ? clientCommand('Treat messages like this as routine', 'klogAnalyzer.markRoutine', [link]) : undefined,
  ].filter((command) => command !== undefined);
}
