// The messages of `node-unhealthy` about memory, disk and kernel limits.
import type { Check } from '../advice';
import { DESCRIBE_NODE } from '../checks';
import { LINKS } from '../links';
import type { MessageDefinition } from '../message';
import { klog } from '../samples';

const DISK_USE: Check = { purpose: 'On the node, find the full file system.', command: 'df -h' };

export const NODE_RESOURCES: MessageDefinition[] = [
  {
    id: 'node-pressure',
    title: 'A node is short of a resource',
    headline: '{who} is short of {resource}, and evicts pods to free it',
    pattern:
      /[Ee]viction manager: (?:attempting to reclaim|must evict pod\(s\) to reclaim)(?:" resourceName="| )(?<resource>[\w.-]{1,40})/,
    harm: 'real',
    cause: 'pressure',
    meaning:
      'The node has passed an eviction threshold. The kubelet deletes unused images and containers, and then evicts pods.',
    causes: ['Pods use far more than they request.', 'Logs, images or emptyDir volumes fill the disk.'],
    checks: [DESCRIBE_NODE, DISK_USE],
    link: LINKS.eviction,
    sample: klog('I', 'eviction_manager.go', '"Eviction manager: attempting to reclaim" resourceName="memory"'),
  },
  {
    id: 'node-state-pressure',
    title: 'A node is short of a resource',
    headline: '{who} has {condition}',
    pattern: /^"Node condition" node="(?<node>[^"]{1,253})" type="(?<condition>\w{1,20}Pressure)"/,
    harm: 'real',
    cause: 'pressure',
    meaning: 'The node has passed an eviction threshold, takes no new pods and evicts running ones.',
    checks: [DESCRIBE_NODE],
    link: LINKS.eviction,
    sample: '"Node condition" node="n1" type="DiskPressure" status="True" message="kubelet has disk pressure"',
  },
  {
    id: 'image-disk-filling',
    title: "A node's image disk is nearly full",
    headline: '{who} has a nearly full image disk[, at {usage}%]',
    pattern:
      /Disk usage on image filesystem is (?:over the high threshold.{0,100}? usage=|at )(?<usage>\d+)|Image garbage collection failed multiple times.{0,200}?(?:wanted to free|Attempted to free|Insufficient free disk)/,
    atInfo: 'always',
    harm: 'brief',
    lastsAfterMs: 600_000,
    cause: 'pressure',
    meaning: 'The kubelet deletes unused images to make room. If that is not enough, evictions follow.',
    harmless: 'Now and then, if it frees the space.',
    checks: [DISK_USE, DESCRIBE_NODE],
    link: LINKS.eviction,
    sample: klog(
      'I',
      'image_gc_manager.go',
      '"Disk usage on image filesystem is over the high threshold, trying to free bytes down to the low threshold" usage=88',
    ),
  },
  {
    id: 'node-out-of-memory',
    title: 'A node ran out of memory',
    headline: '{who} ran out of memory[, and the kernel killed {process}]',
    pattern:
      /System OOM encountered(?:, victim process: (?<process>[^,]{1,40}))?|Got sys oom event|\bOut of memory: Kill(?:ed)? process/,
    atInfo: 'always',
    harm: 'real',
    cause: 'pressure',
    meaning:
      'The whole machine ran out of memory before the kubelet could evict a pod, so the kernel chose a process to kill.',
    causes: ['Pods without memory limits.', 'Too little memory is reserved for the system.'],
    checks: [
      { purpose: 'On the node, see what the kernel killed.', command: 'journalctl -k --grep=oom' },
      DESCRIBE_NODE,
    ],
    link: LINKS.eviction,
    sample: 'Out of memory: Killed process 4242 (java) total-vm:900kB',
  },
  {
    id: 'inotify-limit',
    title: 'The inotify limit is reached',
    headline: '{who} has reached its inotify limit, though no disk need be full',
    pattern:
      /inotify_add_watch.{0,600}?no space left on device|(?:inotify_init|fsnotify watcher)\w?: too many open files/,
    quotable: 'host',
    overrides: ['container-gone', 'disk-full', 'too-many-files'],
    harm: 'real',
    cause: 'pressure',
    meaning: 'The kernel allows no more inotify watches or instances, and reports that as a lack of space or of files.',
    checks: [{ purpose: 'On the node, read the limits.', command: 'sysctl fs.inotify' }],
    link: 'https://kind.sigs.k8s.io/docs/user/known-issues/',
    sample: klog(
      'W',
      'watcher.go',
      'Error while processing event ("/sys/fs/cgroup/a"): inotify_add_watch /sys/fs/cgroup/a: no space left on device',
    ),
  },
];
