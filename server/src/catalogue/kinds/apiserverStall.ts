import { plural } from '../../util/wording';
import { APISERVER_USAGE, ETCD_LOG, KERNEL_LOG } from '../checks';
import { defineKind } from '../kind';
import { APISERVER_SCRAPES, APISERVER_THROTTLING } from '../metrics';

export default defineKind({
  id: 'apiserver-stall',
  label: 'apiserver stall',
  summary: 'The apiserver itself was paused or starved of CPU.',
  meaning:
    'The apiserver was not running for much of this time. Its traces charge that time to whatever each request was waiting for, so they name etcd or a webhook that may have answered at once.',
  harmless: 'Once, for a second or two, with no timeouts or lost leases after it.',
  checks: [APISERVER_USAGE],
  cannotProve: 'A process cannot log why it did not run, and a pause with no request under way leaves no sign.',

  phrase: ({ incidents }) => plural(incidents.length, 'apiserver stall'),
  causeCodes: ['paused', 'cpu'],
  byCause: {
    paused: {
      meaning: 'It stopped altogether, and then went on.',
      causes: [
        'Its machine was paused, as in a live migration or a snapshot.',
        'The host ran short of memory and was swapping or reclaiming.',
        'Writing to its log or its audit log blocked.',
      ],
      checks: [KERNEL_LOG, APISERVER_SCRAPES, ETCD_LOG],
    },
    cpu: {
      meaning: 'It ran only in short slices.',
      causes: ['Its container has a CPU limit that is too low for the load.'],
      checks: [
        {
          purpose: "Read the apiserver's CPU request and limit.",
          command:
            "kubectl -n kube-system get pods -l component=kube-apiserver -o 'custom-columns=POD:.metadata.name,RESOURCES:.spec.containers[0].resources'",
        },
        APISERVER_THROTTLING,
      ],
    },
  },
  burstGapMs: 0,
  inheritsErrorSeverity: true,
});
