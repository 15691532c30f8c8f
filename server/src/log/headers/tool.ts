// What kubeadm and minikube print for a person to read.
import { headOf, levelNamed, type Head } from '../head';

const PHASES = [
  'init',
  'join',
  'reset',
  'upgrade(?:/[a-z-]{1,30})?',
  'preflight',
  'discovery',
  'certs',
  'kubeconfig',
  'etcd',
  'check-etcd',
  'kubelet-(?:start|check|finalize)',
  'control-plane(?:-check)?',
  '(?:wait|mark)-control-plane',
  'api-check',
  'apiclient',
  'upload-(?:config|certs)',
  'download-certs',
  'bootstrap-token',
  'addons',
];
/** The group is what stands before the message: newer kubeadm's `error: `, or minikube's `X` or emoji. */
const EXIT = String.raw`((?:error: )?(?=error execution phase )|(?:X|[\u2000-\uffff]{1,3}) {1,3}(?=Exiting due to [A-Z][A-Z\d_]{1,80}:))`;
/** The result of one preflight check. kubeadm indents it. */
const CHECK = String.raw`([ \t]{0,16})\[(WARNING|ERROR) [A-Z][^\s\]]{0,200}\]: `;
const PROGRESS = String.raw`\[(?:${PHASES.join('|')})\] [A-Z"]`;
export const TOOL_HEADER = `(?:${EXIT}|${CHECK}|${PROGRESS})`;

const EXIT_START = new RegExp(`^${EXIT}`);
const CHECK_START = new RegExp(`^${CHECK}`);
const PROGRESS_START = new RegExp(`^${PROGRESS}`);
/** Newer kubeadm lists the failed checks under this line, before its `error execution phase`. */
const FAILED_CHECKS = '[preflight] Some fatal errors occurred';

export function readTool(text: string): Head | undefined {
  const exit = EXIT_START.exec(text);
  if (exit) return headOf('tool', 'fatal', exit[1].length);
  const check = CHECK_START.exec(text);
  if (check) return headOf('tool', levelNamed(check[2]), check[1].length);
  return PROGRESS_START.test(text) ? headOf('tool', text.startsWith(FAILED_CHECKS) ? 'fatal' : 'info', 0) : undefined;
}
