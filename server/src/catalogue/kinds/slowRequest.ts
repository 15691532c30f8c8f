import { AUTH_WEBHOOK_ADDRESS, PRIORITY_LEVELS, WEBHOOK_CONFIGURATIONS } from '../checks';
import { defineKind } from '../kind';
import { FILTER_TIME, STORAGE_TIME, WEBHOOK_TIME } from '../metrics';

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
    WEBHOOK_TIME,
    STORAGE_TIME,
    WEBHOOK_CONFIGURATIONS,
    PRIORITY_LEVELS,
  ],
  cannotProve:
    'A trace omits short steps and starts after authentication and queueing, so some of the time cannot be assigned.',

  causeCodes: ['authentication', 'authorization'],
  byCause: {
    authentication: {
      meaning: 'The time went on finding out who the client is, before any trace begins.',
      causes: ['A slow token webhook or OIDC provider.', 'A slow etcd, where a service account token is looked up.'],
      checks: [AUTH_WEBHOOK_ADDRESS, FILTER_TIME],
    },
    authorization: {
      meaning: 'The time went on deciding what the client may do, before any trace begins.',
      causes: ['A slow authorization webhook. RBAC and the node authorizer decide from memory.'],
      checks: [AUTH_WEBHOOK_ADDRESS, FILTER_TIME],
    },
  },
});
