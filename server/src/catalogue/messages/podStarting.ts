// The messages of `pod-failed` for a pod that does not get as far as running.
import { DAEMON_SETS, DESCRIBE_POD, NODES, RUNTIME_LOG } from '../checks';
import { LINKS } from '../links';
import type { MessageDefinition } from '../message';
import { klog, podSyncError } from '../samples';

const IMAGE_ADVICE = {
  causes: [
    'The name or tag is wrong, or the image was never pushed.',
    'The registry is private and the pod has no valid imagePullSecrets.',
    'The node cannot reach the registry, or is over its pull limit.',
  ],
  checks: [DESCRIBE_POD, { purpose: 'On the node, see whether the image is there.', command: 'crictl images' }],
  link: LINKS.images,
};

export const POD_STARTING: MessageDefinition[] = [
  {
    id: 'pod-unschedulable',
    title: 'A pod fits no node',
    headline: '{who} cannot be scheduled[: {reason}]',
    pattern:
      /(?:Unable to schedule pod|[Uu]nable to schedule \S+ no fit|^"could not schedule pod"|FailedScheduling)(?:[^]{0,600}?(?<reason>0\/\d+ nodes are available.{0,250}?(?=\.? preemption:|\.?"|\.?;|\.?$)|no nodes available to schedule pods))?/,
    atInfo: 'always',
    harm: 'brief',
    lastsAfterMs: 60_000,
    routineAt: 'cluster-start',
    cause: 'unschedulable',
    meaning:
      'The pod stays Pending and is tried again when the cluster changes. The message counts the nodes by what rules them out.',
    harmless: 'While nodes join or scale up.',
    causes: ['No node has enough free CPU or memory.', 'Taints, affinity or a volume rule out every node.'],
    checks: [DESCRIBE_POD, NODES],
    link: LINKS.scheduler,
    sample: klog(
      'I',
      'schedule_one.go',
      '"Unable to schedule pod; no fit; waiting" pod="shop/cart" err="0/2 nodes are available: 2 Insufficient cpu."',
    ),
  },
  {
    id: 'pod-over-quota',
    title: 'A pod would exceed its quota',
    headline: '{who} cannot be created: {reason}',
    pattern: /pods "(?<pod>[^"]{1,253})" is forbidden: (?<reason>(?:exceeded|failed) quota[^"\n]{0,200})/,
    quotable: 'other',
    overrides: ['quota-exceeded'],
    atInfo: 'always',
    harm: 'real',
    cause: 'quota',
    meaning:
      "The pod was refused by its namespace's ResourceQuota: it would exceed the quota, or lacks a request that the quota needs.",
    checks: [{ purpose: 'Compare use with the limits.', command: 'kubectl get resourcequota --all-namespaces' }],
    link: LINKS.quotas,
    sample: klog('E', 'sync.go', 'pods "cart" is forbidden: exceeded quota: compute'),
  },
  {
    id: 'pod-rejected',
    title: 'A pod was refused by admission',
    headline: '{who} cannot be created: {reason}',
    pattern:
      /pods "(?<pod>[^"]{1,253}?)-?" is forbidden: (?<reason>violates PodSecurity "[^"]{1,40}"|unable to validate against any [a-z ]{1,40}|(?:maximum|minimum) \w+ usage per [^"\n]{1,100}|no PriorityClass with name [^"\n]{1,100})/,
    quotable: 'other',
    atInfo: 'always',
    harm: 'real',
    cause: 'rejected',
    meaning: 'An admission rule of the namespace refuses the pod, so its controller cannot create it.',
    checks: [{ purpose: "Read the namespaces' pod security labels.", command: 'kubectl get namespaces --show-labels' }],
    link: LINKS.podSecurity,
    sample: klog(
      'E',
      'sync.go',
      'pods "cart" is forbidden: violates PodSecurity "restricted:latest": runAsNonRoot != true',
    ),
  },
  {
    id: 'pod-lacks-service-account',
    title: "A pod's service account does not exist",
    headline: '{who} cannot be created: {reason}',
    pattern: /pods "(?<pod>[^"]{1,253}?)-?" is forbidden: error looking up service account (?<namespace>[\w-]{1,63})\//,
    quotable: 'harmless',
    atInfo: 'always',
    harm: 'brief',
    routineForMs: 10_000,
    cause: 'rejected',
    meaning: 'The pod names a service account that does not exist, so its controller cannot create it.',
    harmless: 'For a moment, when the workload is applied before its service account.',
    checks: [{ purpose: 'List the service accounts.', command: 'kubectl -n {namespace} get serviceaccounts' }],
    sample: klog(
      'E',
      'sync.go',
      'pods "cart-" is forbidden: error looking up service account shop/cart: serviceaccount "cart" not found',
    ),
  },
  {
    id: 'pod-not-admitted',
    title: 'The kubelet refused a pod',
    headline: '{who} was refused by its node[: {reason}]',
    pattern:
      /Failed to admit pod|Predicate failed on Pod|Pod admission denied(?:.{0,600}? message="(?<error>[^"]{1,400}))?/,
    harm: 'brief',
    routineAt: 'start-or-stop',
    cause: 'rejected',
    meaning: 'The pod was assigned to this node, but the kubelet found that it does not fit, and marked it Failed.',
    causes: ['The node is under pressure.', "The node's resources or labels changed after the pod was scheduled."],
    checks: [DESCRIBE_POD, NODES],
    sample: klog('I', 'predicate.go', '"Predicate failed on Pod" pod="shop/cart" err="Predicate NodeAffinity failed"'),
  },
  {
    id: 'volume-failed',
    title: 'A volume could not be set up',
    headline: '{who} cannot mount volume {volume}[: {reason}]',
    pattern:
      /(?:(?:MountVolume|MapVolume|AttachVolume)\.\w{1,30} failed|Multi-Attach error) for volume "(?<volume>[^"]{1,253})"(?:[^]{0,2500}?\nOutput: (?<error>.{1,600}))?/,
    atInfo: 'always',
    harm: 'brief',
    lastsAfterMs: 15_000,
    cause: 'volume',
    meaning:
      'A volume could not be attached or mounted. The pod waits in ContainerCreating while that is retried with back-off.',
    harmless: 'If it succeeds on a retry, as when a Secret is created just after its pod.',
    causes: [
      'The ConfigMap, Secret or claim does not exist.',
      'The storage server or the CSI driver does not answer.',
      'The volume is still attached to another node.',
    ],
    checks: [
      DESCRIBE_POD,
      {
        purpose: 'See which of the sources exist.',
        command: 'kubectl -n {namespace} get configmaps,secrets,persistentvolumeclaims',
      },
    ],
    link: LINKS.volumes,
    sample: klog(
      'E',
      'nestedpendingoperations.go',
      'Error: MountVolume.SetUp failed for volume "conf" pod "cart" : configmap "conf" not found',
    ),
  },
  {
    id: 'volume-waiting',
    title: 'A pod is waiting for its volumes',
    headline: '{who} cannot mount its volumes[: {reason}]',
    pattern:
      /Unable to (?:attach or )?mount volumes|unmounted volumes=\[|Couldn't get (?:configMap|secret) |Error preparing data for projected volume/,
    general: true,
    overrides: ['pod-sync-failed'],
    harm: 'brief',
    lastsAfterMs: 15_000,
    cause: 'volume',
    meaning:
      'The pod cannot start until all its volumes are mounted. The error about the volume itself says why one is not.',
    harmless: 'If it succeeds on a retry.',
    checks: [DESCRIBE_POD],
    link: LINKS.volumes,
    sample: klog('E', 'configmap.go', 'Couldn\'t get configMap shop/conf: configmap "conf" not found'),
  },
  {
    id: 'volume-source-not-synced',
    title: "A volume's source is not known yet",
    headline: '{who} cannot mount its volumes: {reason}',
    pattern:
      /failed to sync (?:configmap|secret) cache|configmap "kube-root-ca\.crt" not found|object "[^"]{1,63}"\/"[^"]{1,253}" not registered/,
    overrides: ['volume-failed', 'container-config-failed'],
    harm: 'brief',
    routineForMs: 60_000,
    cause: 'volume',
    meaning: 'The kubelet has not yet received a ConfigMap or Secret that the pod needs, and tries again.',
    harmless: 'For the first seconds of a pod, a node or a namespace.',
    causes: [
      'The apiserver is slow or cannot be reached.',
      "The node's network is not ready, so the pod has not been taken on.",
    ],
    checks: [DESCRIBE_POD, NODES],
    sample: klog(
      'E',
      'secret.go',
      "Couldn't get secret shop/tls: failed to sync secret cache: timed out waiting for the condition",
    ),
  },
  {
    id: 'sandbox-network-failed',
    title: "A pod's network could not be set up",
    headline: '{who} gets no network from the CNI plugin[ {plugin}]: {reason}',
    pattern:
      /failed to (?:setup network for sandbox|set up sandbox container|create pod network sandbox)(?:[^]{0,600}?plugin type="(?<plugin>[\w.-]{1,60})")?|Error adding \S+ to network|Error adding pod to network/,
    overrides: ['sandbox-failed'],
    atInfo: 'always',
    harm: 'brief',
    routineAt: 'start-or-stop',
    cause: 'sandbox',
    meaning: 'The CNI plugin returned an error, so the pod gets no address and stays in ContainerCreating.',
    harmless: 'For a short while as the network add-on starts.',
    causes: ["The add-on's agent on this node is down, or its credentials have expired.", 'No pod addresses are left.'],
    checks: [DAEMON_SETS, DESCRIBE_POD],
    link: LINKS.cni,
    sample: klog(
      'E',
      'log.go',
      '"RunPodSandbox from runtime service failed" err="failed to setup network for sandbox"',
    ),
  },
  {
    id: 'sandbox-failed',
    title: 'A pod sandbox could not be created',
    headline: '{who} cannot get a sandbox: {reason}',
    pattern:
      /RunPodSandbox [^]{0,400}?failed|Failed to create (?:sandbox for pod|pod sandbox)|CreatePodSandbox for pod|CreatePodSandboxError/,
    harm: 'brief',
    routineAt: 'start-or-stop',
    cause: 'sandbox',
    meaning:
      "The container runtime could not set up the pod's namespaces and cgroup, so none of its containers can start.",
    checks: [DESCRIBE_POD, RUNTIME_LOG],
    link: LINKS.crictl,
    sample: klog(
      'E',
      'kuberuntime_sandbox.go',
      '"Failed to create sandbox for pod" err="no runtime for \\"kata\\" is configured" pod="shop/cart"',
    ),
  },
  {
    id: 'image-pull-failed',
    title: 'An image cannot be pulled',
    headline: '{who} cannot pull its image[ {image}]: {reason}',
    pattern:
      /(?:Back-off pulling image "(?<image>[^"]{1,300})": |with |\): )(?:ErrImagePull|ErrImageNeverPull|InvalidImageName|ImageInspectError|RegistryUnavailable|SignatureValidationFailed):/,
    overrides: ['image-pull-back-off'],
    harm: 'real',
    cause: 'image-pull',
    meaning:
      'The container cannot start without its image. The kubelet tries again with a back-off of up to five minutes.',
    ...IMAGE_ADVICE,
    sample: podSyncError('ErrImagePull', 'manifest unknown'),
  },
  {
    id: 'image-pull-back-off',
    title: 'An image cannot be pulled',
    headline: '{who} cannot pull its image {image}',
    pattern: /Back-off pulling image "(?<image>[^"]{1,300})"/,
    general: true,
    overrides: ['pod-sync-failed', 'warning-event'],
    atInfo: 'always',
    harm: 'real',
    cause: 'image-pull',
    meaning:
      'An earlier pull failed, and the kubelet is waiting before it tries again. The ErrImagePull line says why it failed.',
    ...IMAGE_ADVICE,
    sample: podSyncError('ImagePullBackOff', 'Back-off pulling image "cart:2"'),
  },
  {
    id: 'runtime-pull-failed',
    title: 'An image cannot be pulled',
    headline: '{who} cannot pull its image[ {image}]: {reason}',
    pattern:
      /(?:PullImage|Failed to pull image)(?: "(?<image>[^"]{1,300})"(?: from image service)?(?: failed|:)| from image service failed|" err=)|Not continuing with pull after error|Error getting v2 registry|images\/create returned error/,
    harm: 'brief',
    cause: 'image-pull',
    meaning: "The container runtime could not fetch an image. The kubelet's next line names the pod.",
    ...IMAGE_ADVICE,
    sample: klog('E', 'log.go', '"PullImage from image service failed" err="manifest unknown" image="cart:2"'),
  },
  {
    id: 'container-config-failed',
    title: 'A container cannot be configured',
    headline: '{who} cannot start: {reason}',
    pattern: /CreateContainerConfigError/,
    harm: 'real',
    cause: 'config',
    meaning:
      "The kubelet cannot build the container's environment or security settings. It tries again every few seconds.",
    causes: [
      'A Secret or ConfigMap, or a key in it, does not exist.',
      'runAsNonRoot is set, and the image runs as root.',
    ],
    checks: [
      { purpose: 'See which Secrets and ConfigMaps exist.', command: 'kubectl -n {namespace} get secrets,configmaps' },
      DESCRIBE_POD,
    ],
    link: LINKS.debugPods,
    sample: podSyncError('CreateContainerConfigError', 'secret "db" not found'),
  },
  {
    id: 'container-start-failed',
    title: 'A container cannot be started',
    headline: '{who} cannot start: {reason}',
    pattern:
      /RunContainerError|CreateContainerError|PostStartHookError|(?:Start|Create)Container (?:in sandbox |(?:"\w+" )?from runtime service |(?:for|within sandbox) [^]{1,300}? )failed/,
    harm: 'brief',
    lastsAfterMs: 15_000,
    cause: 'config',
    meaning: 'The runtime has the image, but could not create the container or run its command.',
    causes: [
      'The command does not exist in the image, or the image is for another platform.',
      'A mount or a security setting cannot be applied.',
    ],
    checks: [DESCRIBE_POD, RUNTIME_LOG],
    link: LINKS.debugPods,
    sample: podSyncError('RunContainerError', 'exec: "serve": executable file not found in $PATH'),
  },
];
