import { Range, type CodeLens, type Command } from 'vscode-languageserver';
import type { Investigation } from '../../diagnose/investigation';
import type { RecordLink } from '../../protocol/common';
import type { ViewSpec } from '../../protocol/server/views';
import { FileDocument, sharesLines } from '../../query/document/fileDocument';
import { isForeign } from '../../query/document/foreign';
import type { LogDocument } from '../../query/document/logDocument';
import { filterDescription } from '../../query/filter/description';
import { linkTo } from '../../query/labels/location';
import { singleLine } from '../../query/labels/singleLine';
import { MAX_PROBLEMS } from '../../render/problems';
import { recordsOutside } from '../../render/views/paging';
import { parseViewUri } from '../../render/views/viewUri';
import { plural } from '../../util/wording';
import type { Client } from '../client';
import { clientCommand, explainCommand, restoreCommand } from '../commands';
import type { Context } from '../context';

/** The top of a log is on the screen with any of this many first lines. */
const FIRST_SCREEN_LINES = 12;
/** More characters than this would push the links of a verdict off the screen. */
const ROOM_BEFORE_LINKS = 85;

/** The commands on one line of lenses. An editor may lack some of them. */
type Row = (Command | false | undefined)[];

export function provideCodeLenses(context: Context): void {
  const { client, workspace, settings } = context;
  context.connection.onCodeLens(({ textDocument: { uri } }, token) =>
    context.withDocument(uri, token, [], (document) => {
      const { investigation } = document;
      const linkUri = workspace.linkUriFor(uri);
      const view = parseViewUri(uri)?.view;
      const isDiagnosed = !isForeign(investigation) && !(document instanceof FileDocument && document.log.whyNoLog());
      const hasVerdict = isDiagnosed && client.isExtension && settings.showsVerdict && view?.kind !== 'filtered';
      const verdict = hasVerdict ? verdictRow(client, linkUri, investigation) : undefined;
      return [
        ...lensesAt(0, client.isExtension ? [viewCommand(document, uri, view)] : []),
        ...pagingLenses(document, uri, view),
        ...lensesAt(0, verdict ?? []),
        ...(isDiagnosed && !sharesLines(document) ? incidentLenses(client, linkUri, document, verdict) : []),
      ];
    }),
  );
}

/** What a view is, or how to get between a log and its restored view. */
function viewCommand(document: LogDocument, uri: string, view: ViewSpec | undefined): Command | undefined {
  if (view?.kind === 'restored') return clientCommand('Open original', 'klogAnalyzer.openOriginal', [uri]);
  if (view?.kind !== 'filtered') {
    // A wrapped log can be read as it is, so the offer leaves room for the verdict.
    const restore = restoreCommand(document, uri);
    return restore && !sharesLines(document)
      ? { ...restore, title: 'Open restored view', tooltip: restore.title }
      : restore;
  }
  const description = filterDescription(document.investigation, view);
  return { title: withIcon('filter', `${plural(document.rowCount, 'record')}: ${description}`), command: '' };
}

/** The verdict's headline, the ways into its evidence, and then the rest of its text. */
function verdictRow(client: Client, uri: string, { verdict, incidents }: Investigation): Row {
  const { headline, text, sign, lead = incidents.at(0) } = verdict;
  const toList = (title: string): Command => ({
    ...clientCommand(title, 'klogAnalyzer.showIncidents', []),
    tooltip: text,
  });
  const link = lead && linkTo(uri, lead.best);
  const links = link ? [clientCommand('Evidence', 'klogAnalyzer.revealRecord', [link]), ...linksTo(client, link)] : [];
  if (headline.length > ROOM_BEFORE_LINKS) return [...links, toList(withIcon(sign, text))];
  // After the links, the time that follows a title reads better without its parentheses.
  const rest = text
    .slice(headline.length)
    .replace(/^ \((\d.*?)\)/, 'At $1')
    .replace(/^[.,]? ?/, '');
  return [toList(withIcon(sign, headline)), ...links, rest !== '' && toList(withoutIcons(rest))];
}

/** The links to the previous and the next page, at the top and bottom of a window or merged view. */
function pagingLenses(document: LogDocument, uri: string, view: ViewSpec | undefined): CodeLens[] {
  if (view?.kind !== 'window' && view?.kind !== 'merged') return [];
  const { earlier, later } = recordsOutside(document.investigation, view);
  const lenses: CodeLens[] = [];
  if (earlier > 0) {
    const title = withIcon('arrow-up', `Previous window (${plural(earlier, 'earlier record')})`);
    lenses.push(...lensesAt(0, [clientCommand(title, 'klogAnalyzer.previousWindow', [uri])]));
  }
  if (later > 0) {
    const title = withIcon('arrow-down', `Next window (${plural(later, 'later record')})`);
    const end = document.rowCount === 0 ? 0 : document.lineSpan(document.rowCount - 1)[1] + 1;
    lenses.push(...lensesAt(end, [clientCommand(title, 'klogAnalyzer.nextWindow', [uri])]));
  }
  return lenses;
}

/** A log opens at its lead, out of sight of its top. So the lead has `verdict` in place of its own title. */
function incidentLenses(client: Client, uri: string, document: LogDocument, verdict: Row | undefined): CodeLens[] {
  const { investigation } = document;
  const shown = investigation.incidents.filter(({ best }) => document.rowOf(best) !== undefined);
  return shown.slice(0, MAX_PROBLEMS).flatMap((incident) => {
    const { best, severity, title } = incident;
    const [line] = document.lineSpan(document.rowOf(best) ?? 0);
    if (verdict && incident === investigation.verdict.lead) {
      if (line === 0) return [];
      if (line >= FIRST_SCREEN_LINES) return lensesAt(line, verdict);
    }
    const text = client.isExtension ? withIcon(severity, title) : singleLine(title);
    // The actions come first, because a long title would push them off the screen.
    return lensesAt(line, [...linksTo(client, linkTo(uri, best)), { title: text, command: '' }]);
  });
}

function linksTo(client: Client, link: RecordLink): Row {
  return [
    explainCommand(client, link, 'Explain'),
    client.isExtension && clientCommand('Timeline', 'klogAnalyzer.showTimeline', [link]),
  ];
}

function withIcon(icon: string, text: string): string {
  return `$(${icon})\u00a0${withoutIcons(text)}`;
}

/** The text may quote the log, and VS Code would draw `$(name)` as an icon. */
function withoutIcons(text: string): string {
  return singleLine(text).replaceAll('$(', '\\$(');
}

function lensesAt(line: number, row: Row): CodeLens[] {
  return row.flatMap((command) => (command ? { range: Range.create(line, 0, line, 0), command } : []));
}
