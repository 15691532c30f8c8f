import { posix } from 'node:path';
import { Uri, window } from 'vscode';
import { SET_SCHEME } from '../../../server/src/protocol/names';
import type { ActiveLog } from '../activeLog';
import { cursorOf } from '../editors';
import { openSession, showWorstIncident } from '../largeLogs/analyseFromDisk';
import type { PinnedSessions } from '../largeLogs/pinnedSessions';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';
import { chooseLogs, selectedUris } from './chooseLogs';

/** Analyses several logs as one. */
export async function analyseTogether(
  server: Server,
  pinnedSessions: PinnedSessions,
  clicked: unknown,
  selected: unknown,
): Promise<void> {
  const passedUris = selectedUris(clicked, selected);
  const uris = passedUris.length > 0 ? passedUris : await chooseLogs('Analyse Logs Together');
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
