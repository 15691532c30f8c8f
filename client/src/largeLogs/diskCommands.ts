import { commands, Disposable, Uri, window } from 'vscode';
import type { ActiveLog } from '../activeLog';
import { SHOW_INCIDENTS } from '../incidents/incidentList';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';
import type { PinnedSessions } from './pinnedSessions';
import { uriOf } from './tabs';

export const ANALYSE_FROM_DISK = 'klogAnalyzer.analyseFromDisk';

/** The commands that open a log without loading it into the editor, and close it. */
export function registerDiskCommands(server: Server, pinnedSessions: PinnedSessions, activeLog: ActiveLog): Disposable {
  async function analyse(target: unknown): Promise<void> {
    const uri = (target instanceof Uri ? target : await chooseFile())?.toString();
    if (!uri || !(await pinnedSessions.pin(uri))) return;
    await commands.executeCommand(SHOW_INCIDENTS);
    const place = await server.request('klog/window', { uri, to: 'worst' });
    if (place) await revealPlace(place);
  }

  return Disposable.from(
    commands.registerCommand(ANALYSE_FROM_DISK, analyse),
    commands.registerCommand(
      'klogAnalyzer.closeLog',
      () => activeLog.current && pinnedSessions.close(activeLog.current.sessionUri),
    ),
  );
}

/** The active tab's file, if the editor keeps it from extensions. Otherwise the user picks one. */
async function chooseFile(): Promise<Uri | undefined> {
  const shown = uriOf(window.tabGroups.activeTabGroup.activeTab);
  if (shown?.scheme === 'file' && !window.activeTextEditor) return shown;
  return (await window.showOpenDialog({ title: 'Analyse a Log from Disk', openLabel: 'Analyse' }))?.at(0);
}
