import { PRIORITY_LEVELS, WEBHOOK_CONFIGURATIONS } from '../checks';
import { defineKind } from '../kind';

export default defineKind({
  id: 'slow-request',
  label: 'slow request',
  summary: 'A request was slow, and no other kind explains why.',
  meaning: 'Requests were slow, and their traces do not put the time on etcd, a webhook or the response.',
  harmless: 'A few, during start-up or a burst of load.',
  causes: [
    'The apiserver is short of CPU.',
    'Admission work that the trace does not name.',
    'Retries after write conflicts, or a slow upload.',
  ],
  checks: [
    { purpose: 'Look at the load on the control plane nodes.', command: 'kubectl top nodes' },
    WEBHOOK_CONFIGURATIONS,
    PRIORITY_LEVELS,
  ],
  cannotProve:
    'A trace omits short steps and starts after authentication and queueing, so some of the time cannot be assigned.',
});
