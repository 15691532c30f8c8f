import { commands, Disposable, Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol/names';
import type { ClientCommands } from '../../../server/src/protocol/server/messages';
import type { ActiveLog } from '../activeLog';
import { isLink } from '../convert';
import type { Server } from '../server';
import { iconOf, pageOptions } from '../webviewPage';
import { TimelineHost } from './timelineHost';

const SHOW_TIMELINE = 'klogAnalyzer.showTimeline' satisfies keyof ClientCommands;
const PANEL_TYPE = 'klogAnalyzer.timeline';

/** One timeline for each analysed log, which its views share. */
export function registerTimeline(server: Server, activeLog: ActiveLog, extension: Uri): Disposable {
  const hosts = new Map<string, TimelineHost>();
  // Opening takes a moment, in which a second call must not open a twin.
  let opening: Promise<unknown> = Promise.resolve();

  function adopt(panel: WebviewPanel, sessionUri: string): TimelineHost {
    const host = new TimelineHost(server, panel, sessionUri, extension);
    panel.iconPath = iconOf(extension);
    hosts.set(sessionUri, host);
    panel.onDidDispose(() => hosts.delete(sessionUri));
    return host;
  }

  /** A timeline is wide, so it goes below the log, or beside the timelines that are already there. */
  async function open(sessionUri: string): Promise<TimelineHost> {
    const column = [...hosts.values()].at(0)?.panel.viewColumn;
    if (column === undefined) await commands.executeCommand('workbench.action.newGroupBelow');
    const panel = window.createWebviewPanel(
      PANEL_TYPE,
      'Timeline',
      column ?? ViewColumn.Active,
      pageOptions(extension),
    );
    return adopt(panel, sessionUri);
  }

  function sessionUriFor(argument: unknown): string | undefined {
    const document = window.activeTextEditor?.document;
    const active = document?.languageId === LANGUAGE_ID ? document.uri : undefined;
    if (isLink(argument)) return server.analysisOf(Uri.parse(argument.uri))?.sessionUri ?? argument.uri;
    const uri = argument instanceof Uri ? argument : active;
    return uri ? (server.analysisOf(uri)?.sessionUri ?? uri.toString()) : activeLog.current?.sessionUri;
  }

  async function show(argument?: unknown): Promise<void> {
    const sessionUri = sessionUriFor(argument);
    if (!sessionUri) return void window.showInformationMessage('Open a Kubernetes log to see its timeline.');
    const existing = hosts.get(sessionUri);
    existing?.panel.reveal();
    const host = existing ?? (await open(sessionUri));
    if (isLink(argument)) host.focusOn(argument);
  }

  return Disposable.from(
    commands.registerCommand(SHOW_TIMELINE, (argument?: unknown) => {
      const shown = opening.then(() => show(argument));
      opening = shown.catch(() => undefined);
      return shown;
    }),
    window.registerWebviewPanelSerializer(PANEL_TYPE, {
      // The page stores its session's URI as `root`.
      async deserializeWebviewPanel(panel: WebviewPanel, state?: { root?: string }): Promise<void> {
        if (state?.root && !hosts.has(state.root)) adopt(panel, state.root);
        else panel.dispose();
      },
    }),
  );
}
