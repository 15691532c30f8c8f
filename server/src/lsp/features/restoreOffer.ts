import type { Command } from 'vscode-languageserver';
import type { Position } from '../../protocol/common';
import type { ClientCommands } from '../../protocol/server/messages';
import { FileDocument } from '../../query/document/fileDocument';
import type { LogDocument } from '../../query/document/logDocument';

const TITLES = {
  flattened: 'Open restored view: this log has lost its line breaks',
  wrapped: 'Open restored view, without line prefixes and escapes',
};

/** The command that opens a log's restored view; undefined where there is nothing to restore. */
export function restoreOffer(document: LogDocument, uri: string, at?: Position): Command | undefined {
  const layout = document instanceof FileDocument ? document.log.layout : 'plain';
  if (layout === 'plain') return undefined;
  return clientCommand(TITLES[layout], 'klogAnalyzer.openRestoredView', at ? [uri, at] : [uri]);
}

export function clientCommand<Id extends keyof ClientCommands>(
  title: string,
  command: Id,
  args: ClientCommands[Id],
): Command {
  return { title, command, arguments: args };
}
