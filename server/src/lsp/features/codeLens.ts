import { Range, type CodeLens } from 'vscode-languageserver';
import { sharesLines } from '../../query/document/fileDocument';
import type { LogDocument } from '../../query/document/logDocument';
import { singleLine } from '../../query/labels/singleLine';
import type { Client } from '../client';
import type { Context } from '../context';
import { explainCommand } from './explain';
import { clientCommand, restoreOffer } from './restoreOffer';
import { pagingLenses } from './windows';

/** As many as get a diagnostic. */
const MAX_INCIDENTS = 500;

export function provideCodeLenses(context: Context): void {
  const { client } = context;
  context.connection.onCodeLens(({ textDocument: { uri } }, token) =>
    context.withDocument(uri, token, [], (document) => {
      const command = client.isExtension ? restoreOffer(document, uri) : undefined;
      const offer = command ? [{ range: Range.create(0, 0, 0, 0), command }] : [];
      return sharesLines(document)
        ? offer
        : [
            ...offer,
            ...pagingLenses(document, uri),
            ...incidentLenses(client, context.workspace.scopeOf(uri), document),
          ];
    }),
  );
}

function incidentLenses(client: Client, uri: string, document: LogDocument): CodeLens[] {
  const shown = document.investigation.incidents.filter(({ best }) => document.rowOf(best) !== undefined);
  return shown.slice(0, MAX_INCIDENTS).flatMap(({ best, severity, title }) => {
    const [line] = document.lineSpan(document.rowOf(best) ?? 0);
    const range = Range.create(line, 0, line, 0);
    // A title quotes the log, and VS Code would draw "$(name)" as an icon.
    const text = client.isExtension
      ? `$(${severity})\u00a0${singleLine(title).replaceAll('$(', '\\$(')}`
      : singleLine(title);
    const explain = explainCommand(client, uri, best, 'Explain');
    const link = { uri, source: best.source, record: best.record };
    const timeline = client.isExtension && clientCommand('Timeline', 'klogAnalyzer.showTimeline', [link]);
    // The actions come first: a long title would push them off the screen.
    return [explain, timeline, { title: text, command: '' }].flatMap((command) => (command ? { range, command } : []));
  });
}
