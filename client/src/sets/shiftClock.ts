import { window } from 'vscode';
import type { ListNode } from '../../../server/src/protocol/server/incidentList';
import type { ActiveLog } from '../activeLog';
import { withoutIcons, withoutLinks } from '../escape';
import type { PinnedSessions } from '../largeLogs/pinnedSessions';
import type { Server } from '../server';
import { validateWith } from '../validateInput';

/**
 * Shifts the times of one log relative to the other logs. `node` is the incident list's node for that log or for its
 * clock warning. Without it, the user picks the log.
 */
export async function shiftClock(
  server: Server,
  activeLog: ActiveLog,
  pinnedSessions: PinnedSessions,
  node?: ListNode,
): Promise<void> {
  const uri = activeLog.current?.sessionUri;
  const clock = uri && (node?.clock ?? (await chooseLog(server, uri)));
  if (!clock) return;
  const parse = (text: string): Promise<number | null> => server.request('klog/parseShift', { text });
  const shift = await window.showInputBox({
    prompt: `What to add to the times in ${withoutLinks(clock.name)}. 0 puts its clock back.`,
    value: clock.shift,
    validateInput: validateWith(parse, (ms) => (ms === null ? 'Enter a shift such as -2h, +5h30m or 0.' : undefined)),
  });
  if (shift) await pinnedSessions.shiftClock(uri, clock.source, shift);
}

async function chooseLog(server: Server, uri: string): Promise<ListNode['clock']> {
  const items = (await allChildren(server, uri, 'logs')).map(({ label, description, clock }) => ({
    label: withoutIcons(label),
    description,
    clock,
  }));
  return (await window.showQuickPick(items, { placeHolder: 'The log whose clock to shift' }))?.clock;
}

/** The children of a node of the incident list, including those behind its "more" node. */
async function allChildren(server: Server, uri: string, parent: string): Promise<ListNode[]> {
  const nodes = await server.request('klog/list', { uri, order: 'worst', parent });
  const last = nodes.at(-1);
  return last?.type === 'more' ? [...nodes.slice(0, -1), ...(await allChildren(server, uri, last.key))] : nodes;
}
