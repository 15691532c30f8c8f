import { posix } from 'node:path';
import { commands, Disposable, Uri, window } from 'vscode';
import { SET_SCHEME } from '../../../server/src/protocol/names';
import type { ActiveLog } from '../activeLog';
import { toProtocolPosition } from '../convert';
import { SHOW_INCIDENTS } from '../incidents/incidentList';
import type { PinnedSessions } from '../largeLogs/pinnedSessions';
import { reportingErrors } from '../logCommand';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';

/** The commands that analyse several logs as one, and show them merged. */
export function registerSetCommands(server: Server, pinnedSessions: PinnedSessions, activeLog: ActiveLog): Disposable {
  /** The Explorer passes the item that was clicked, and then all that are selected. */
  async function analyse(clicked: unknown, selected: unknown): Promise<void> {
    const named = (Array.isArray(selected) && selected.length > 0 ? selected : [clicked]).filter(
      (item) => item instanceof Uri,
    );
    const uris = named.length > 0 ? named : await chooseLogs();
    if (!uris?.length) return;
    if (uris.some(({ scheme }) => scheme !== 'file')) throw new Error('Only files on disk can be analysed together.');
    const sessionUri = sessionUriFor(uris);
    if (!(await pinnedSessions.pin(sessionUri))) return;
    await commands.executeCommand(SHOW_INCIDENTS);
    await showMerged(sessionUri);
  }

  async function showMerged(sessionUri: string): Promise<void> {
    const place = await server.request('klog/window', { uri: sessionUri, to: 'worst' });
    if (place) await revealPlace(place);
  }

  /** At the cursor's record, if the cursor is in one of the logs. */
  async function openMerged(): Promise<void> {
    const sessionUri = activeLog.current?.sessionUri;
    const editor = window.activeTextEditor;
    if (!sessionUri) return;
    if (!editor || server.analysisOf(editor.document.uri)?.sessionUri !== sessionUri) return showMerged(sessionUri);
    const from = { uri: editor.document.uri.toString(), at: toProtocolPosition(editor.selection.active) };
    await revealPlace(await server.request('klog/openView', { ...from, view: { kind: 'merged', page: 0 } }));
  }

  return Disposable.from(
    commands.registerCommand('klogAnalyzer.analyseTogether', reportingErrors(analyse)),
    commands.registerCommand('klogAnalyzer.openMergedView', reportingErrors(openMerged)),
  );
}

/** The same files make the same root, in whatever order they were picked. */
function sessionUriFor(uris: Uri[]): string {
  const sorted = uris.map(String).sort();
  if (sorted.length === 1) return sorted[0];
  const path = `/${posix.basename(posix.dirname(Uri.parse(sorted[0]).path))}`;
  const query = Buffer.from(JSON.stringify(sorted)).toString('base64url');
  return Uri.from({ scheme: SET_SCHEME, path, query }).toString();
}

/** On Windows and Linux one dialog cannot offer both files and folders. */
async function chooseLogs(): Promise<Uri[] | undefined> {
  const title = 'Analyse Logs Together';
  const choice = await window.showQuickPick(
    [
      { label: '$(folder) A folder', description: 'with its subfolders', isFolder: true },
      { label: '$(files) Several files', isFolder: false },
    ],
    { title },
  );
  if (!choice) return undefined;
  const { isFolder } = choice;
  return window.showOpenDialog({
    title,
    openLabel: 'Analyse',
    canSelectFolders: isFolder,
    canSelectFiles: !isFolder,
    canSelectMany: true,
  });
}
