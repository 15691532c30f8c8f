import { commands, window, type Disposable } from 'vscode';
import type { ListNode } from '../../../server/src/protocol/server/incidentList';
import type { ActiveLog } from '../activeLog';
import { reportingErrors, withoutLinks } from '../logCommand';
import { withoutIcons } from '../navigation/trail';
import type { Server } from '../server';
import { validateWith } from '../validateInput';

export const SHIFT_CLOCK = 'klogAnalyzer.shiftClock';

/** Moves one log's clock against the others. The incident list passes the log's node, or its warning's. */
export function registerShiftClock(server: Server, activeLog: ActiveLog): Disposable {
  async function logNodes(uri: string, parent: string): Promise<ListNode[]> {
    const nodes = await server.request('klog/list', { uri, order: 'worst', parent });
    const last = nodes.at(-1);
    return last?.type === 'more' ? [...nodes.slice(0, -1), ...(await logNodes(uri, last.key))] : nodes;
  }

  async function chooseLog(uri: string): Promise<ListNode['clock']> {
    const items = (await logNodes(uri, 'logs')).map(({ label, description, clock }) => ({
      label: withoutIcons(label),
      description,
      clock,
    }));
    return (await window.showQuickPick(items, { placeHolder: 'The log whose clock to shift' }))?.clock;
  }

  async function shiftClock(node?: ListNode): Promise<void> {
    const uri = activeLog.current?.sessionUri;
    const clock = uri && (node?.clock ?? (await chooseLog(uri)));
    if (!clock) return;
    const shift = await window.showInputBox({
      prompt: `What to add to the times in ${withoutLinks(clock.name)}. 0 puts its clock back.`,
      value: clock.shift,
      validateInput: validateWith(
        (text) => server.request('klog/parseShift', { text }),
        'Enter a shift such as -2h, +5h30m or 0.',
      ),
    });
    if (shift) await server.request('klog/shiftClock', { uri, source: clock.source, shift });
  }

  return commands.registerCommand(SHIFT_CLOCK, reportingErrors(shiftClock));
}
