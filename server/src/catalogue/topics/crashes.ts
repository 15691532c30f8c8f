import type { TopicMessage } from '../message';
import { ETCD_STATUS, WEBHOOK_CONFIGURATIONS } from '../checks';
import { klog } from '../samples';

export const CRASHES: readonly TopicMessage[] = [
  {
    id: 'post-start-hook-failed',
    title: 'Start-up was aborted',
    pattern: /PostStartHook "?[^\s"]+"? failed/,
    ignoredAtInfo: true,
    harm: 'real',
    kind: 'other-error',
    meaning: 'A step that must finish at start-up did not, so the apiserver exits.',
    causes: ['etcd is slow or unreachable.', 'A webhook blocks the objects that the apiserver creates at start-up.'],
    checks: [ETCD_STATUS, WEBHOOK_CONFIGURATIONS],
    sample: klog('F', 'hooks.go', 'PostStartHook "rbac/bootstrap-roles" failed: timed out waiting for the condition'),
  },
  {
    id: 'port-in-use',
    title: 'The port is already in use',
    pattern: /bind: address already in use/,
    quotable: 'host',
    ignoredAtInfo: true,
    harm: 'real',
    kind: 'other-error',
    meaning: 'The process cannot listen, often because its previous instance is still running.',
    checks: [{ purpose: 'On the host, see what holds the port.', command: 'ss -ltnp' }],
    sample: klog('E', 'serve.go', 'listen tcp 0.0.0.0:6443: bind: address already in use'),
  },
  {
    id: 'disk-full',
    title: 'A disk is full',
    pattern: /no space left on device/,
    quotable: 'host',
    ignoredAtInfo: true,
    harm: 'real',
    kind: 'other-error',
    meaning: 'A write failed for lack of space or inodes. From inotify it means that the limit on watches is reached.',
    checks: [{ purpose: 'On the host, find the full file system.', command: 'df -h' }],
    sample: klog('E', 'sync.go', 'write /var/log/audit.log: no space left on device'),
  },
  {
    id: 'too-many-files',
    title: 'The process is out of file descriptors',
    pattern: /too many open files/,
    quotable: 'host',
    ignoredAtInfo: true,
    harm: 'real',
    kind: 'other-error',
    meaning: 'No more connections, files or inotify watches can be opened.',
    causes: ['A client leaks connections.', 'The nofile or inotify limit is too low.'],
    sample: klog('E', 'sync.go', 'accept tcp [::]:6443: accept4: too many open files'),
  },
];
