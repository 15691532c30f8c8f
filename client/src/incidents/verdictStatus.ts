import { Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { ActiveLog } from '../activeLog';
import { withoutIcons } from '../escape';
import { namedVerdict } from './incidentList';

const NAME_CHARS = 28;

/** The name of the active log and its short verdict in the status bar. A click opens the incident list. */
export function registerVerdictStatus(activeLog: ActiveLog): Disposable {
  const item = window.createStatusBarItem('klogAnalyzer.verdict', StatusBarAlignment.Left, 49);
  item.name = 'Klog verdict';
  item.command = 'klogAnalyzer.showIncidents';
  return Disposable.from(
    item,
    activeLog.onDidChange(() => {
      if (!activeLog.current) return item.hide();
      const { name, short, sign } = activeLog.current;
      const isTrouble = sign === 'error' || sign === 'warning';
      item.text = `$(${sign}) ${withoutIcons(`${shortened(name)}: ${short}`)}`;
      item.tooltip = namedVerdict(activeLog.current);
      item.backgroundColor = isTrouble ? new ThemeColor(`statusBarItem.${sign}Background`) : undefined;
      item.show();
    }),
  );
}

/** Cuts out the middle of a long name, because the names of related logs often differ only at one end. */
function shortened(name: string): string {
  return name.length > NAME_CHARS ? `${name.slice(0, NAME_CHARS / 2)}…${name.slice(1 - NAME_CHARS / 2)}` : name;
}
