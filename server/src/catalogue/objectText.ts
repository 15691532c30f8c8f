// A dump lists nodes, pods and events as JSON. Each is turned into a line like those in logs, for the same patterns.
import { pathOf } from './subject';

interface Condition {
  type?: string;
  status?: string;
  reason?: string;
  message?: string;
}

interface ContainerStatus {
  name?: string;
  state?: { waiting?: Condition };
  lastState?: { terminated?: Condition };
}

/** The parts of a Node, Pod or Event that are read. */
interface DumpedObject extends Condition {
  metadata?: { name?: string; namespace?: string };
  involvedObject?: { kind?: string; name?: string; namespace?: string };
}

interface Status extends Condition {
  nodeInfo?: unknown;
  conditions?: Condition[];
  initContainerStatuses?: ContainerStatus[];
  containerStatuses?: ContainerStatus[];
}

/** The reasons for which a container waits in a healthy pod. */
const STARTING = /^(?:ContainerCreating|PodInitializing)$/;

/** Whether a line from `objectText` tells how things stood when the dump was taken, rather than what once happened. */
export function isStateText(text: string): boolean {
  return text.startsWith('"Pod state"') || text.startsWith('"Node condition"');
}

/** Empty for a healthy object, for one of another kind, and for one that is cut short or malformed. */
export function objectText(json: string): string {
  try {
    const object = JSON.parse(json.replace(/,\s*$/, '')) as DumpedObject & { status?: Status };
    const { metadata = {}, involvedObject, status, type, reason, message = '' } = object;
    if (involvedObject)
      return `"Event occurred" object="${pathOf(involvedObject)}" kind="${involvedObject.kind}" type="${type}" reason="${reason}" message="${message}"`;
    return (status && (status.nodeInfo ? nodeText(pathOf(metadata), status) : podText(pathOf(metadata), status))) ?? '';
  } catch {
    return '';
  }
}

function nodeText(node: string, { conditions = [] }: Status): string | undefined {
  const bad =
    conditions.find(({ type, status }) => type === 'Ready' && status !== 'True') ??
    conditions.find(({ type, status }) => type?.endsWith('Pressure') && status === 'True');
  return (
    bad &&
    `"Node condition" node="${node}" type="${bad.type}" status="${bad.status}" message="${bad.message ?? bad.reason}"`
  );
}

function podText(pod: string, status: Status): string | undefined {
  const { conditions = [], initContainerStatuses = [], containerStatuses = [] } = status;
  const line = (reason: string | undefined, message: string = ''): string =>
    `"Pod state" pod="${pod}" reason="${reason}" message="${message}"`;
  if (status.reason === 'Evicted') return line(status.reason, status.message);
  const unplaced = conditions.find(({ reason }) => reason === 'Unschedulable');
  if (unplaced) return line('FailedScheduling', unplaced.message);
  for (const { state, lastState } of [...initContainerStatuses, ...containerStatuses]) {
    const { reason, message = '' } = state?.waiting ?? {};
    if (!reason || STARTING.test(reason)) continue;
    return line(
      lastState?.terminated?.reason === 'OOMKilled' ? 'OOMKilled' : reason,
      `waiting with ${reason}: ${message}`,
    );
  }
  return undefined;
}
