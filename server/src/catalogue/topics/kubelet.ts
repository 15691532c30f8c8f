import type { TopicMessage } from '../message';
import { klog } from '../samples';

export const KUBELET: readonly TopicMessage[] = [
  {
    id: 'kubelet-warming-up',
    title: 'The kubelet is still starting',
    pattern:
      /Image garbage collection failed once|unable to find data in memory cache|checkpoint is not found|Flexvolume plugin directory at \S+ does not exist|Hairpin mode set to|RemoveStaleState|while getting AWS credentials NoCredentialProviders|RuntimeConfig from runtime service failed.{0,60}?Unimplemented|no imagefs label for configured runtime|Failed creating a mirror pod.{0,400}?already exists|failed to (?:re)?load cni (?:during init|configuration after)/,
    harm: 'none',
    meaning: 'The kubelet or the runtime has not yet gathered the state or statistics that this needs.',
    harmless: 'It clears by itself, usually in the first minute.',
    sample: klog(
      'E',
      'kubelet.go',
      '"Image garbage collection failed once. Stats initialization may not have completed yet"',
    ),
  },
  {
    id: 'container-gone',
    title: 'A container was already gone',
    pattern:
      /[Nn]o such container|could not find container "|removal of container \w+ is already in progress|not found in pod's containers|an error occurred when try to find (?:container|sandbox)|Error while processing event \("\/sys\/fs\/cgroup|Failed to process watch event|ClearQuota called, but quotas disabled|cleaning up after shim disconnected|error from \*cgroupsv2\.Manager\.EventChan|(?<!create shim task: )ttrpc: closed|cannot exec in a (?:stopped|deleted)|container is in CONTAINER_EXITED state/,
    overrides: ['sandbox-failed', 'pod-stop-failed', 'pod-network-not-removed'],
    harm: 'none',
    meaning: 'The kubelet or the runtime looked at, or cleaned up after, a container that had just ended.',
    harmless: 'It is a routine race when pods end.',
    sample: klog('W', 'pod_container_deletor.go', `Container "ab12" not found in pod's containers`),
    nearMiss: klog('E', 'log.go', 'failed to create shim task: ttrpc: closed: unknown'),
  },
  {
    id: 'statistics-missing',
    title: 'Some usage statistics are missing',
    pattern:
      /Unable to fetch (?:container log|pod log|pod etc hosts) stats|Failed to get system container stats|failed to construct signal|no observation found for eviction signal|Failed updating cpu usage nano core|Partial failure issuing cadvisor|failed to collect filesystem stats|Failed to get the info of the filesystem with mountpoint|Could not get process start time|Housekeeping took longer than expected|failed to get pod sandbox stats|failed to decode sandbox container metrics/i,
    harm: 'none',
    meaning: 'The kubelet could not measure one container, file system or cgroup in this round.',
    harmless: 'Pods run as usual. At worst some metrics have gaps.',
    sample: klog('E', 'cri_stats_provider.go', '"Unable to fetch container log stats" err="no such file or directory"'),
  },
  {
    id: 'feature-not-available',
    title: 'The host lacks an optional feature',
    pattern:
      /unsupported in this build|kubelet needs to run as uid `0`\. It is being run as -1|ResolvConfPath is empty|while reading 'google-dockercfg|nfacct sub-system not available|Failed to read builtin modules file|Failed to load kernel module|Failed to get system UUID|Error cleaning up nftables rules/,
    harm: 'none',
    meaning:
      'The program looked for something that this operating system, kernel or cloud does not offer, and goes on without it.',
    harmless: 'Unless another error names the same feature.',
    sample: klog('E', 'file_unsupported.go', 'Watching source file is unsupported in this build'),
  },
  {
    id: 'flexvolume-without-driver',
    title: 'A FlexVolume directory has no driver',
    pattern:
      /Failed to unmarshal output for command: init|FlexVolume: driver call failed.{0,400}?args: \[init\]|Error creating Flexvolume plugin from directory/,
    harm: 'none',
    meaning: 'The plugin directory has a folder whose driver is not there, often while a network add-on installs it.',
    harmless: 'Unless a pod uses that driver.',
    sample: klog('E', 'driver-call.go', 'Failed to unmarshal output for command: init, output: ""'),
  },
  {
    id: 'nameservers-omitted',
    title: 'The node has more than three name servers',
    pattern: /Nameserver limits (?:were )?exceeded|Search Line limits were exceeded/,
    harm: 'none',
    meaning: "The node's resolv.conf lists more entries than a pod's can hold, so the last ones are left out.",
    harmless: 'Unless the ones that are left out are needed.',
    sample: klog(
      'E',
      'dns.go',
      '"Nameserver limits exceeded" err="Nameserver limits were exceeded, some nameservers have been omitted"',
    ),
  },
  {
    id: 'orphaned-pod-files',
    title: 'A deleted pod left files behind',
    pattern: /[Oo]rphaned pod "[\da-f-]{32,36}" found, but/,
    harm: 'none',
    meaning: "The kubelet does not delete a pod's directory while a volume's files are still in it.",
    harmless: 'Running pods are not affected. It repeats until the directory is removed.',
    sample: klog(
      'E',
      'kubelet_volumes.go',
      'orphaned pod "00000000-0000-4000-8000-000000000001" found, but volume paths are still present on disk',
    ),
  },
  {
    id: 'deleted-pod-source',
    title: 'The kubelet still watches what a deleted pod used',
    pattern: /no relationship found between node|no path found to object/,
    quotable: 'harmless',
    overrides: ['rbac-forbidden'],
    harm: 'none',
    meaning:
      'A kubelet may read a Secret or ConfigMap only while one of its pods uses it, and the pod has just come or gone.',
    harmless: 'It is a routine race when pods start and end.',
    sample: klog('W', 'sync.go', "no relationship found between node 'n1' and this object"),
  },
  {
    id: 'shim-slow',
    title: 'A container shim answered late',
    pattern: /^"?get state for [\da-f]{64}|ttrpc: received message on inactive stream/,
    harm: 'brief',
    routineForMs: 300_000,
    kind: 'other-error',
    meaning: "containerd waited two seconds for a container's state, and went on without it.",
    harmless: 'Now and then, on a busy node.',
    sample: klog('E', 'client.go', 'ttrpc: received message on inactive stream'),
  },
  {
    id: 'dns-self-test',
    title: "CoreDNS's test query got no answer",
    pattern: /plugin\/errors: \d+ \d+\.\d+\. HINFO/,
    harm: 'none',
    meaning: 'As it starts, CoreDNS sends a random name upstream to look for a forwarding loop.',
    harmless: 'Unless queries for real names fail too.',
    sample: '[ERROR] plugin/errors: 2 1234.5678. HINFO: read udp 10.244.0.2:40000->10.0.0.53:53: i/o timeout',
  },
];
