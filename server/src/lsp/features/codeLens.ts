import { Range, type CodeLens, type Command } from 'vscode-languageserver';
import { sharesLines } from '../../query/document/fileDocument';
import type { LogDocument } from '../../query/document/logDocument';
import { singleLine } from '../../query/labels/singleLine';
import { MAX_PROBLEMS } from '../../render/problems';
import { recordsOutside } from '../../render/views/paging';
import { parseViewUri } from '../../render/views/viewUri';
import { plural } from '../../util/wording';
import type { Client } from '../client';
import { clientCommand, explainCommand, restoreCommand } from '../commands';
import type { Context } from '../context';

export function provideCodeLenses(context: Context): void {
  const { client, workspace } = context;
  context.connection.onCodeLens(({ textDocument: { uri } }, token) =>
    context.withDocument(uri, token, [], (document) => {
      const restore = client.isExtension ? restoreCommand(document, uri) : undefined;
      const lenses = restore ? [lensAt(0, restore)] : [];
      if (sharesLines(document)) return lenses;
      return [
        ...lenses,
        ...pagingLenses(document, uri),
        ...incidentLenses(client, workspace.linkUriFor(uri), document),
      ];
    }),
  );
}

/** The links to the previous and the next page, at the top and bottom of a window or merged view. */
function pagingLenses(document: LogDocument, uri: string): CodeLens[] {
  const view = parseViewUri(uri)?.view;
  if (view?.kind !== 'window' && view?.kind !== 'merged') return [];
  const { earlier, later } = recordsOutside(document.investigation, view);
  const lenses: CodeLens[] = [];
  if (earlier > 0) {
    const title = `$(arrow-up)\u00a0Previous window (${plural(earlier, 'earlier record')})`;
    lenses.push(lensAt(0, clientCommand(title, 'klogAnalyzer.previousWindow', [uri])));
  }
  if (later > 0) {
    const title = `$(arrow-down)\u00a0Next window (${plural(later, 'later record')})`;
    const end = document.rowCount === 0 ? 0 : document.lineSpan(document.rowCount - 1)[1] + 1;
    lenses.push(lensAt(end, clientCommand(title, 'klogAnalyzer.nextWindow', [uri])));
  }
  return lenses;
}

function incidentLenses(client: Client, uri: string, document: LogDocument): CodeLens[] {
  const shown = document.investigation.incidents.filter(({ best }) => document.rowOf(best) !== undefined);
  return shown.slice(0, MAX_PROBLEMS).flatMap(({ best, severity, title }) => {
    const [line] = document.lineSpan(document.rowOf(best) ?? 0);
    // Escape "$(name)": a title can contain log text, and VS Code would draw that sequence as an icon.
    const text = client.isExtension
      ? `$(${severity})\u00a0${singleLine(title).replaceAll('$(', '\\$(')}`
      : singleLine(title);
    const explain = explainCommand(client, uri, best, 'Explain');
    const link = { uri, source: best.source, record: best.record };
    const timeline = client.isExtension && clientCommand('Timeline', 'klogAnalyzer.showTimeline', [link]);
    // The actions come first, because a long title would push them off the screen.
    return [explain, timeline, { title: text, command: '' }].flatMap((command) =>
      command ? lensAt(line, command) : [],
    );
  });
}

function lensAt(line: number, command: Command): CodeLens {
  return { range: Range.create(line, 0, line, 0), command };
}
