import { howOften, plural } from '../../util/wording';
import { CONTROL_PLANE_PODS } from '../checks';
import { defineKind } from '../kind';
import { klog } from '../samples';

export default defineKind({
  id: 'panic',
  label: 'panic',
  summary: 'A process panicked, whether it recovered or crashed.',
  meaning:
    'The program hit a bug or a fatal runtime error. A panic in a request handler fails that request; any other usually ends the process.',
  causes: ['A bug, set off by an unusual object or request.', 'No memory left.'],
  checks: [
    { purpose: 'Search the Kubernetes issue tracker and release notes for the first frames of the stack.' },
    CONTROL_PLANE_PODS,
  ],
  cannotProve: 'The stack shows where the code failed, not always which input led there.',

  phrase: ({ incidents }) => plural(incidents.length, 'panic'),
  keepsGist: true,
  describeBurst(events) {
    const { entry, gist } = events[0].match;
    return { title: `${entry?.title}: ${gist}${howOften(events)}`, weight: 100, severity: 'error', best: events[0] };
  },

  messages: [
    {
      id: 'panic-recovered',
      title: 'The code panicked',
      pattern: /Observed a panic|apiserver panic'd|http2?: panic serving/i,
      harm: 'real',
      meaning: 'A bug was hit. In a request handler only that request fails; elsewhere the process usually exits.',
      checks: [
        { purpose: 'Search the Kubernetes issue tracker for the first frames of the stack below the panic.' },
        CONTROL_PLANE_PODS,
      ],
      sample: klog('E', 'runtime.go', 'Observed a panic: "index out of range"'),
    },
    {
      id: 'panic-fatal',
      title: 'The process crashed',
      pattern: /^(?:panic: |fatal error: )/,
      harm: 'real',
      meaning: 'The Go runtime ended the process. The first goroutine in the dump is the one that failed.',
      causes: ['A bug.', 'No memory left.', 'In etcd, damaged data files.'],
      checks: [CONTROL_PLANE_PODS],
      sample: 'panic: runtime error: invalid memory address or nil pointer dereference',
      nearMiss: 'no panic: all is well',
    },
  ],
});
