import { howOften, plural } from '../../util/wording';
import { CONTROL_PLANE_PODS, LEASES, READYZ } from '../checks';
import { defineKind, type IncidentFacts } from '../kind';
import { APISERVER_STALL, CUT_OFF, ETCD_FAULTS, RESTART_ELSEWHERE } from '../possibleCauses';
import { klog } from '../samples';

export default defineKind({
  id: 'leader-election',
  label: 'lease trouble',
  summary: 'A lease could not be read or renewed, or leadership was lost.',
  meaning:
    'A component could not renew its lease. A leader that fails for long enough exits, and its work pauses until another takes over.',
  harmless: 'One failed renewal followed by a good one.',
  causes: [
    'The apiserver or etcd was slow or down.',
    'A webhook intercepts Lease updates.',
    'The component was short of CPU.',
  ],
  checks: [
    { purpose: "Read the apiserver's log for the 15 seconds before the first failure." },
    LEASES,
    CONTROL_PLANE_PODS,
  ],
  cannotProve: "A component's own log shows that the apiserver did not serve it, seldom why.",

  phrase: ({ worst, count }) => (worst.cause === 'lost' ? 'lost leadership' : plural(count, 'failed lease renewal')),
  causeCodes: ['renew', 'lost'],
  // One incident holds a process's failed renewals and the loss that they ended in.
  burstKey: (event) => event.writer,
  recursBy: () => undefined,
  readsError: true,
  describeBurst(events, { ongoing, lasted, attempts: moments }) {
    const lost = events.find((event) => event.match.entry?.cause === 'lost');
    const attempts = events.filter((event) => event.match.entry?.cause !== 'lost');
    const values = [lost, ...events].find((event) => event?.match.values.lease)?.match.values;
    const lease = values && [values.namespace, values.lease].filter(Boolean).join('/');
    const { error } = events[0].match;
    return {
      title: lost
        ? `Leadership was lost${lease ? `: lease ${lease} could not be renewed in time` : ''}`
        : `${lease ? `Lease ${lease}` : 'A lease'} could not be read or renewed${error?.target ? `: ${error.reason}` : ''}${howOften(events)}`,
      // One failed renewal that is followed by good ones harms nothing.
      severity: lost ? 'error' : ongoing || lasted || moments >= 3 ? 'warning' : 'info',
      count: Math.max(1, attempts.length),
      weight: lost ? 60 : events.length,
      cause: lost ? 'lost' : 'renew',
      best: lost ?? events[0],
      subject: lease ? { type: 'object', name: `Lease ${lease}` } : undefined,
    };
  },
  causedBy: {
    causes: [
      { kind: 'webhook-failed', when: interceptsLeases },
      { kind: 'webhook-slow', when: interceptsLeases },
      ...ETCD_FAULTS,
      APISERVER_STALL,
      RESTART_ELSEWHERE,
      ...CUT_OFF,
    ],
    // A leader notices when its own request times out, and gives up at the renew deadline.
    lagMs: 5000,
    leastSeverity: 'warning',
  },
  startUpEndsAt: 'process-ready',

  messages: [
    {
      id: 'lease-expired',
      title: 'A leader could not renew its lease',
      files: ['leaderelection.go'],
      pattern: /failed to renew lease(?:(?: |"[^]{0,300}? lock=")(?<namespace>[\w.-]+)\/(?<lease>[\w.-]+))?/i,
      atInfo: 'always',
      harm: 'real',
      cause: 'lost',
      meaning:
        'Every renewal failed until the deadline, 10 seconds by default, so this process stops leading. Nothing does its work until another takes the lease.',
      causes: [
        'The apiserver or etcd was slow or down.',
        'A webhook intercepts Lease updates.',
        'This process was starved of CPU.',
      ],
      checks: [{ purpose: "Read the apiserver's log for the 15 seconds before." }, LEASES],
      sample: klog(
        'I',
        'leaderelection.go',
        'failed to renew lease shop/cart-operator: timed out waiting for the condition',
      ),
    },
    {
      id: 'leader-election-lost',
      title: 'The process lost its leadership and exits',
      pattern: /leader ?election lost/i,
      overrides: ['command-failed'],
      harm: 'real',
      cause: 'lost',
      tags: ['exits'],
      meaning:
        'The process exits on purpose so that two leaders never act at once. It is nearly always the victim of a slow apiserver, not the cause.',
      checks: [{ purpose: "Read the apiserver's log for the 15 seconds before." }, CONTROL_PLANE_PODS],
      sample: klog('F', 'controllermanager.go', 'leaderelection lost'),
    },
    {
      id: 'lease-lock-failed',
      title: 'A leader lease could not be read or written',
      pattern:
        /(?:error retrieving (?:resource|lease) lock|error initially creating (?:leader election record|lease lock)|Failed to (?:update|release) lock|Failed to release lease|Failed to update lease optimistically)(?:(?: |"[^]{0,1000}? lock=")(?<namespace>[\w.-]+)\/(?<lease>[\w.-]+))?/i,
      overrides: ['lease-update-failed'],
      harm: 'brief',
      cause: 'renew',
      routineAt: 'cluster-start',
      meaning: 'One attempt on the leader lease failed. A leader that keeps failing until its deadline steps down.',
      harmless: 'Once or twice, or while the apiserver starts.',
      checks: [READYZ, LEASES],
      sample: klog('E', 'leaderelection.go', 'error retrieving resource lock shop/cart-operator: EOF'),
    },
    {
      id: 'lease-update-failed',
      title: 'A lease could not be renewed',
      pattern: /Failed to update (?:node )?lease|Will retry updating lease|Failed to ensure (?:node )?lease exists/i,
      harm: 'brief',
      cause: 'renew',
      routineAt: 'cluster-start',
      meaning:
        'A write to a Lease failed and will be retried. Apiservers and kubelets renew one as a heartbeat; a node whose lease runs out is marked NotReady.',
      harmless: 'Once or twice, or while the apiserver starts or stops.',
      checks: [READYZ, LEASES],
      sample: klog('E', 'controller.go', '"Failed to update lease" err="EOF"'),
    },
  ],
});

/** A webhook harms only the requests that it is called for. */
function interceptsLeases(webhook: IncidentFacts, _effect: IncidentFacts, isQuoted: () => boolean): boolean {
  return isQuoted() || webhook.requests.some((request) => request.caller.resource === 'leases');
}
