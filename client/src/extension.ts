import type { ExtensionContext } from 'vscode';
import { ActiveLog } from './activeLog';
import { registerCompare } from './compare/comparePanel';
import { registerLanguageDetection } from './detection/languageDetection';
import { registerExplain } from './explain/explainPanel';
import { registerFilter } from './filter/filterCommands';
import { registerFoldCommands } from './foldCommands';
import { registerIncidentList } from './incidents/incidentList';
import { registerVerdictStatus } from './incidents/verdictStatus';
import { registerDiskCommands } from './largeLogs/diskCommands';
import { registerDiskOffers } from './largeLogs/diskOffers';
import { PinnedSessions } from './largeLogs/pinnedSessions';
import { registerWindowLook } from './largeLogs/windowLook';
import { registerWindows } from './largeLogs/windows';
import { registerMarkRoutine } from './markRoutine';
import { registerMarks } from './marks/marks';
import { revealRecord } from './navigation/reveal';
import { registerSteps } from './navigation/steps';
import { registerOpenSample } from './openSample';
import { registerReportCommands } from './report/reportCommands';
import { Server } from './server';
import { registerServerLifecycle } from './serverLifecycle';
import { registerSetCommands } from './sets/setCommands';
import { registerShiftClock } from './sets/shiftClock';
import { registerTimeline } from './timeline/timelinePanel';
import { registerRestoredView } from './views/restoredView';
import { registerRestoreOffers } from './views/restoreOffers';
import { registerSaveRestoredView } from './views/saveRestoredView';
import { registerViewFiles } from './views/viewFiles';
import { Views } from './views/views';

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server = new Server(context.asAbsolutePath('dist/cli.js'));
  running = server;
  const views = new Views(server);
  const activeLog = new ActiveLog(server);
  const pinnedSessions = new PinnedSessions(server, activeLog);
  context.subscriptions.push(
    registerViewFiles(server),
    activeLog,
    pinnedSessions,
    registerDiskCommands(server, pinnedSessions, activeLog),
    registerSetCommands(server, pinnedSessions, activeLog),
    registerShiftClock(server, activeLog),
    registerDiskOffers(pinnedSessions),
    registerWindows(server, activeLog),
    registerWindowLook(),
    registerIncidentList(server, activeLog),
    registerVerdictStatus(activeLog),
    registerTimeline(server, activeLog, context.extensionUri),
    registerFoldCommands(server),
    registerExplain(server, context.extensionUri, (link) => revealRecord(server, link)),
    registerMarks(server),
    registerMarkRoutine(),
    registerFilter(server, activeLog),
    registerCompare(server, activeLog, context.extensionUri),
    registerReportCommands(server, activeLog),
    registerSteps(server),
    registerOpenSample(server, context.extensionUri),
    registerRestoredView(views),
    registerRestoreOffers(server),
    registerSaveRestoredView(server, views),
    registerServerLifecycle(server),
    registerLanguageDetection(context.workspaceState),
  );
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}
