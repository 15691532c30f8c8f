import {
  commands,
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  window,
} from 'vscode';
import type { RecordLink, Severity } from '../../../server/src/protocol/common';
import type { ListNode, ListOrder } from '../../../server/src/protocol/server/incidentList';
import type { AnalysedParams, ClientCommands } from '../../../server/src/protocol/server/messages';
import type { ActiveLog } from '../activeLog';
import { revealRecord } from '../navigation/reveal';
import type { Server } from '../server';
import { SHIFT_CLOCK } from '../sets/shiftClock';

export const SHOW_INCIDENTS = 'klogAnalyzer.showIncidents';
const VIEW = 'klogAnalyzer.incidents';
const REVEAL = 'klogAnalyzer.revealRecord';

const ICONS: Partial<Record<ListNode['type'], string>> = {
  routine: 'pass',
  note: 'note',
  more: 'ellipsis',
  logs: 'files',
  log: 'file',
  skipped: 'circle-slash',
};
const COLOURS: Record<Severity, string> = {
  error: 'problemsErrorIcon.foreground',
  warning: 'problemsWarningIcon.foreground',
  info: 'problemsInfoIcon.foreground',
};

/** The active log's incidents, each with its records, under its verdict. */
export function registerIncidentList(server: Server, activeLog: ActiveLog): Disposable {
  const changed = new EventEmitter<void>();
  let order: ListOrder = 'worst';

  const view = window.createTreeView<ListNode>(VIEW, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (node) => treeItem(node, activeLog.current?.sessionUri ?? ''),
      async getChildren(parent) {
        const uri = activeLog.current?.sessionUri;
        try {
          return uri === undefined ? [] : await server.request('klog/list', { uri, order, parent: parent?.key });
        } catch (error) {
          view.message = `The incidents could not be listed. ${(error as Error).message}`;
          return [];
        }
      },
    },
  });

  function sort(by: ListOrder): void {
    order = by;
    void commands.executeCommand('setContext', 'klogAnalyzer.sortedByTime', by === 'time');
    changed.fire();
  }

  const onItem = (id: string, command: keyof ClientCommands): Disposable =>
    commands.registerCommand(id, (node: ListNode) => commands.executeCommand(command, node.link));

  return Disposable.from(
    changed,
    view,
    activeLog.onDidChange(() => {
      // The editor hides the description of a view that is alone in its side bar, so the message names the log.
      view.message = activeLog.current && namedVerdict(activeLog.current);
      changed.fire();
    }),
    commands.registerCommand(SHOW_INCIDENTS, () => commands.executeCommand(`${VIEW}.focus`)),
    commands.registerCommand(REVEAL, (link: RecordLink) => revealRecord(server, link)),
    commands.registerCommand('klogAnalyzer.sortByTime', () => sort('time')),
    commands.registerCommand('klogAnalyzer.sortWorstFirst', () => sort('worst')),
    onItem('klogAnalyzer.explainItem', 'klogAnalyzer.explain'),
    onItem('klogAnalyzer.showItemInTimeline', 'klogAnalyzer.showTimeline'),
  );
}

/** Several logs may be open, so a verdict says which one it is about. */
export function namedVerdict({ name, verdict }: AnalysedParams): string {
  return `${name}: ${verdict}`;
}

function treeItem(node: ListNode, sessionUri: string): TreeItem {
  const { key, type, label, description, tooltip, severity, hasChildren, link } = node;
  const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
  const item = new TreeItem(label, type === 'logs' ? Expanded : hasChildren ? Collapsed : None);
  const icon = ICONS[type];
  item.id = `${sessionUri} ${key}`;
  item.description = description;
  item.tooltip = tooltip;
  item.iconPath = severity ? new ThemeIcon(severity, new ThemeColor(COLOURS[severity])) : icon && new ThemeIcon(icon);
  if (link) {
    item.contextValue = type === 'log' ? 'clock' : 'linked';
    item.command = { command: REVEAL, title: 'Go to Record', arguments: [link] };
  }
  if (type === 'clock') {
    item.iconPath = new ThemeIcon('clock', new ThemeColor(COLOURS.warning));
    item.contextValue = 'clock';
    item.command = { command: SHIFT_CLOCK, title: 'Shift Clock', arguments: [node] };
  }
  return item;
}
