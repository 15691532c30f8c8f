import type { TopicMessage } from '../message';
import { klog } from '../samples';

export const CRASHES: readonly TopicMessage[] = [
  {
    id: 'port-in-use',
    title: 'The port is already in use',
    headline: 'A port is already in use: {reason}',
    pattern: /bind: address already in use/,
    quotable: 'host',
    harm: 'real',
    kind: 'other-error',
    meaning: 'The process cannot listen, often because its previous instance is still running.',
    checks: [{ purpose: 'On the host, see what holds the port.', command: 'ss -ltnp' }],
    sample: klog('E', 'serve.go', 'listen tcp 0.0.0.0:6443: bind: address already in use'),
  },
  {
    id: 'disk-full',
    title: 'A disk is full',
    headline: 'A disk is full: {reason}',
    pattern: /no space left on device/,
    quotable: 'host',
    harm: 'real',
    kind: 'other-error',
    meaning: 'A write failed for lack of space or inodes.',
    checks: [{ purpose: 'On the host, find the full file system.', command: 'df -h' }],
    sample: klog('E', 'sync.go', 'write /var/log/audit.log: no space left on device'),
  },
  {
    id: 'too-many-files',
    title: 'The process is out of file descriptors',
    pattern: /too many open files/,
    quotable: 'host',
    harm: 'real',
    kind: 'other-error',
    meaning: 'No more connections, files or inotify watches can be opened.',
    causes: ['A client leaks connections.', 'The nofile or inotify limit is too low.'],
    sample: klog('E', 'sync.go', 'accept tcp [::]:6443: accept4: too many open files'),
  },
];
