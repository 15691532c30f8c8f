import { plural } from '../../util/wording';
import { API_SERVICES, READYZ } from '../checks';
import { defineKind } from '../kind';

export default defineKind({
  id: 'request-failed',
  label: 'failed request',
  summary: 'The apiserver answered with 5xx, as httplog lines or audit events show.',
  meaning: 'The apiserver answered these requests with a server error, so their clients had to retry or give up.',
  harmless: 'A few, if the clients retry.',
  causes: [
    'For 503: the server behind an aggregated API is down, or the apiserver is not ready.',
    'For 500: etcd, a webhook or a kubelet returned an error.',
    'For 504: the request ran out of time.',
  ],
  checks: [
    {
      purpose:
        "Read responseStatus.message in these requests' audit events, and the apiserver's errors of the same seconds.",
    },
    API_SERVICES,
    READYZ,
  ],
  cannotProve: 'An httplog line gives the status but not the error, and an audit log has only what its policy records.',

  // Long enough to join the failures of a client that polls every 30 s.
  burstGapMs: 35_000,
  // The rule names the other causes, request by request.
  causedBy: {
    causes: [{ kind: 'etcd-slow' }, { kind: 'webhook-slow' }, { kind: 'apiserver-stall' }, { kind: 'large-list' }],
    lagMs: 0,
    when: (_cause, _effect, isQuoted) => isQuoted(),
  },
  phrase: ({ count }) => plural(count, 'failed request'),
  phraseWithSubject: ({ count }, name) => `${plural(count, 'failed request')} for ${name}`,
});
