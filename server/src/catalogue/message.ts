import type { Advice } from './advice';

/** A fact about the run, rather than a fault, that a message tells the diagnosis. */
export type Marker =
  | 'process-start'
  | 'process-serving'
  /** A line that a program writes only as it starts, but not as its first. */
  | 'process-starting'
  /** A part of start-up has succeeded. */
  | 'process-working'
  /** Start-up is over: the process holds its lease, or its node is ready. */
  | 'process-ready'
  | 'pod-added'
  | 'pod-placed'
  | 'pod-started'
  | 'pod-deleted'
  | 'process-stop'
  | 'service-allocated'
  /** An apiserver found its store empty, which happens once in a cluster's life. */
  | 'cluster-created'
  /** An etcd member started without data. */
  | 'etcd-member-created'
  /** The address that tells an apiserver from its replicas. */
  | 'apiserver-address'
  /** The file that configures an authentication or authorization webhook. */
  | 'auth-webhook-file'
  /** It gives some of the ids, names and addresses of etcd's members. */
  | 'etcd-member'
  | 'etcd-leader-elected'
  | 'etcd-handover'
  | 'verbosity'
  | 'http-request';

/** A property of a message that the diagnosis asks for. Code never asks for an entry's id. */
export type Tag =
  /** The apiserver writes it exactly once for each request concerned, so it can be counted. */
  | 'once-per-request'
  /** It blames etcd for a deadline, even when something else used the time up. */
  | 'any-deadline'
  /** The apiserver panicked on purpose, to cut a response off. */
  | 'deliberate-panic'
  /** A client's report of its own request, not the apiserver's. */
  | 'from-client'
  /** The process exits after writing it. */
  | 'exits'
  /** It only wraps an error. If it quotes a known one, it counts as that error. */
  | 'wrapper'
  /** Another program's report, such as systemd's, that a process ended. It does not say why. */
  | 'from-supervisor'
  /** It reports a wait, and no error. */
  | 'waiting'
  /** The kubelet restarts a container because a probe failed. */
  | 'probe-restart'
  /** The apiserver's own report that a webhook call failed and the request went on. */
  | 'failed-open'
  /** The apiserver's own report that a webhook call failed and the request was refused. */
  | 'failed-closed'
  /** The apiserver's own report that the client left during a webhook call. */
  | 'call-canceled'
  /** The apiserver answers the request with 401 right after writing it. */
  | 'answers-401'
  /** It is about a conversion webhook, not an admission webhook. */
  | 'conversion';

/**
 * When a record quotes errors of several sorts, the sort listed first is blamed. Webhooks lead because their answer can
 * quote any error. The next ones are causes of those after them, and a harmless error never hides a fault.
 */
export const QUOTABLE_SORTS = [
  'webhook',
  'etcd',
  'timeout',
  'host',
  'unavailable',
  'access',
  'other',
  'harmless',
] as const;

/** One known message. Its place in a list plays no part: `Matcher` says which entry wins when several match. */
export interface MessageDefinition extends Advice {
  id: string;
  /** A short statement without a full stop, fit to head an incident: "etcd is out of space". */
  title: string;
  /**
   * An incident's title with its details: "{who} cannot pull its image[: {reason}]". `{who}` is the subject, `{reason}`
   * the innermost error and `{target}` what was called; other names are the pattern's groups. A part in square brackets
   * is left out if it lacks a value.
   */
  headline?: string;
  /** Why an error that it leads matters, where its kind's `meaning` does not fit. */
  effect?: string;
  /** Base names of the source files that write it. Absent for a message that any file can write. */
  files?: string[];
  /**
   * Tried on the message with its quotes unescaped. Each alternative must contain some literal text. Named groups
   * become the match's `values`, and fill the placeholders of `checks`. The group `error` says where the error chain
   * is, and the groups `pod`, `node`, `kind`, `name` and `namespace` name the subject.
   */
  pattern: RegExp;
  /**
   * Marks an error that other messages quote, as clients do with the apiserver's errors, and says what sort it is.
   * It is looked for inside other messages.
   */
  quotable?: (typeof QUOTABLE_SORTS)[number];
  /** A catch-all, such as "Error syncing pod". It loses to any entry that is not one. */
  general?: boolean;
  /**
   * Tried before all others, and if it matches no other is tried. For a record that is data and not a message, such as
   * an access-log line. Each such entry costs time on every record, so anchor its pattern with `^`.
   */
  exclusive?: boolean;
  /** The ids of entries that this one beats when both match. */
  overrides?: string[];
  /**
   * Programs also mention errors at Info that they have dealt with, or that are only data. So by default a fault counts
   * in an Info record only if it starts the message, or the record reports a failure. This overrides that.
   */
  atInfo?: 'always' | 'never';
  /** `none`: needs no attention. `brief`: harmless unless it lasts or repeats. `real`: matters even once. */
  harm: 'none' | 'brief' | 'real';
  /** How long it must go on to be more than a blip. Default: `LASTING_MS`. */
  lastsAfterMs?: number;
  /**
   * When a message that would raise an incident is routine. `stop`: while its process shuts down. `start-or-stop`: also
   * while it starts. `cluster-start`: the same, and also while an apiserver in the same logs starts.
   */
  routineAt?: 'cluster-start' | 'start-or-stop' | 'stop';
  /** How long start-up may excuse it, where that is longer than usual. */
  startUpMs?: number;
  /** It is routine at any time, unless it keeps coming about one subject for longer than this. */
  routineForMs?: number;
  /** The cause that the message shows, as a code such as `no-space`. */
  cause?: string;
  tags?: Tag[];
  /** A made-up klog, JSON or bare line that this entry must win. */
  sample: string;
  /** A made-up line that looks alike and must not match it. */
  nearMiss?: string;
}

/** A message that belongs to no particular kind of incident. */
export interface TopicMessage extends MessageDefinition {
  /** Without it the message raises no incident: it is only explained, and with `harm: 'none'` it is routine. */
  kind?: 'other-error';
  marker?: Marker;
  /** The program that a `process-start` marker announces. */
  component?: string;
}

export function hasTag(message: MessageDefinition | undefined, tag: Tag): boolean {
  return message?.tags?.includes(tag) ?? false;
}
