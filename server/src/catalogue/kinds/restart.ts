import { plural } from '../../util/wording';
import { defineKind } from '../kind';

export default defineKind({
  id: 'restart',
  label: 'restart',
  summary: 'A process started again. It is an error only after a crash.',
  meaning:
    'The process started again within this log. While it was down it served nothing, and its clients had to reconnect.',
  harmless: 'When it was planned and another replica was serving.',
  causes: [
    'An upgrade or a changed manifest.',
    'A failed liveness probe or a lost lease.',
    'A crash, or the out-of-memory killer.',
  ],
  checks: [
    {
      purpose: 'Read the last state, exit code and events of the control plane pods.',
      command: 'kubectl -n kube-system describe pods -l tier=control-plane',
    },
    { purpose: 'On the host, look for an out-of-memory kill.', command: 'journalctl -k --grep=oom' },
  ],
  cannotProve: 'A process does not log who stopped it, and one that is killed logs nothing at all.',

  phrase: ({ incidents }) => plural(incidents.length, 'restart'),
  burstGapMs: 0,
  takesSeverityOfCause: true,
});
