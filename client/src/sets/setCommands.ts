import { posix } from 'node:path';
import { Uri, window } from 'vscode';
import { SET_SCHEME } from '../../../server/src/protocol/names';
import type { ActiveLog } from '../activeLog';
import { cursorOf } from '../editors';
import { openSession, showWorstIncident } from '../largeLogs/analyseFromDisk';
import type { PinnedSessions } from '../largeLogs/pinnedSessions';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';

/** Analyses several logs as one. The Explorer passes the item that was clicked, and then all that are selected. */
export async function analyseTogether(
  server: Server,
  pinnedSessions: PinnedSessions,
  clicked: unknown,
  selected: unknown,
): Promise<void> {
  const passedUris = (Array.isArray(selected) && selected.length > 0 ? selected : [clicked]).filter(
    (item) => item instanceof Uri,
  );
  const uris = passedUris.length > 0 ? passedUris : await chooseLogs();
  if (!uris?.length) return;
  if (uris.some(({ scheme }) => scheme !== 'file')) throw new Error('Only files on disk can be analysed together.');
  await openSession(server, pinnedSessions, sessionUriFor(uris));
}

/** Opens the merged view at the cursor's record if the cursor is in one of the set's logs, or else at the worst incident. */
export async function openMergedView(server: Server, activeLog: ActiveLog): Promise<void> {
  const sessionUri = activeLog.current?.sessionUri;
  const editor = window.activeTextEditor;
  if (!sessionUri) return;
  if (!editor || server.analysisOf(editor.document.uri)?.sessionUri !== sessionUri)
    return showWorstIncident(server, sessionUri);
  await revealPlace(await server.request('klog/openView', { ...cursorOf(editor), view: { kind: 'merged', page: 0 } }));
}

/** The session URI for some files or folders. It does not depend on the order in which they were picked. */
function sessionUriFor(uris: Uri[]): string {
  const sorted = uris.map(String).sort();
  if (sorted.length === 1) return sorted[0];
  const path = `/${posix.basename(posix.dirname(Uri.parse(sorted[0]).path))}`;
  const query = Buffer.from(JSON.stringify(sorted)).toString('base64url');
  return Uri.from({ scheme: SET_SCHEME, path, query }).toString();
}

/** Asks first whether to pick files or a folder, because on Windows and Linux one dialog cannot offer both. */
async function chooseLogs(): Promise<Uri[] | undefined> {
  const title = 'Analyse Logs Together';
  const choice = await window.showQuickPick(
    [
      { label: '$(folder) A folder', description: 'with its subfolders', isFolder: true },
      { label: '$(files) Several files', description: 'or an archive', isFolder: false },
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
