import { CLIENT_POD, PRIORITY_LEVELS } from '../checks';
import { defineKind } from '../kind';
import { QUEUE_LENGTHS } from '../metrics';

export default defineKind({
  id: 'overload',
  label: 'overload',
  summary: 'One client filled a priority level, and others in it were queued or turned away.',
  meaning:
    'A priority level has a fixed number of seats. One client kept them busy, so the other clients in that level had to wait or got 429.',
  causes: [
    'The client is in a hot loop, or runs too many workers.',
    'Many instances of it started or reconnected at once.',
    'It shares a priority level with clients that matter more, and needs a FlowSchema of its own.',
  ],
  checks: [
    CLIENT_POD,
    QUEUE_LENGTHS,
    {
      purpose: 'Read the flow schema that puts the client in this priority level, and who else it matches.',
      command: 'kubectl get flowschema {flowSchema} -o yaml',
      fallbacks: ['kubectl get flowschemas'],
    },
    {
      purpose: "Read the priority level's share of the seats, and its queues.",
      command: 'kubectl get prioritylevelconfiguration {priorityLevel} -o yaml',
      fallbacks: ['kubectl get prioritylevelconfigurations'],
    },
    PRIORITY_LEVELS,
  ],
  link: 'https://kubernetes.io/docs/concepts/cluster-administration/flow-control',
  cannotProve:
    'Requests that were answered within 100 ms are not counted, and clients with one user agent count as one.',

  phrase: () => 'a flood of requests',
  phraseWithSubject: (_, name) => `a flood of requests from ${name}`,
  inheritsErrorSeverity: true,
});
