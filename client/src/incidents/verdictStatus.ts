import { Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { ActiveLog } from '../activeLog';
import { withoutIcons } from '../escape';
import { namedVerdict } from './incidentList';

/** The short verdict in the status bar. A click opens the incident list. */
export function registerVerdictStatus(activeLog: ActiveLog): Disposable {
  const item = window.createStatusBarItem('klogAnalyzer.verdict', StatusBarAlignment.Left, 49);
  item.name = 'Klog verdict';
  item.command = 'klogAnalyzer.showIncidents';
  return Disposable.from(
    item,
    activeLog.onDidChange(() => {
      if (!activeLog.current) return item.hide();
      const { short, severity = 'info' } = activeLog.current;
      item.text = `$(${severity === 'info' ? 'pass' : severity}) ${withoutIcons(short)}`;
      item.tooltip = namedVerdict(activeLog.current);
      item.backgroundColor = severity === 'info' ? undefined : new ThemeColor(`statusBarItem.${severity}Background`);
      item.show();
    }),
  );
}
