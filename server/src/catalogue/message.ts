import type { Advice } from './advice';

/** A fact about the run, rather than a fault, that a message tells the diagnosis. */
export type Marker =
  | 'process-start'
  | 'process-serving'
  | 'lease-acquired'
  | 'process-stop'
  | 'service-allocated'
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
  /** The apiserver's own report that a webhook call failed and the request went on. */
  | 'failed-open'
  /** The apiserver's own report that a webhook call failed and the request was refused. */
  | 'failed-closed'
  /** The apiserver's own report that the client left during a webhook call. */
  | 'call-canceled'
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
  /** Base names of the source files that write it. Absent for a message that any file can write. */
  files?: string[];
  /**
   * Tried on the message with its quotes unescaped. Each alternative must contain some literal text. Named groups
   * become the match's `values`, and fill the placeholders of `checks`.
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
   * Not tried on the Info records of klog text, where programs also mention errors that they have dealt with. Other
   * formats are still tried, because JSON gives warnings the level info.
   */
  ignoredAtInfo?: boolean;
  /** `none`: needs no attention. `brief`: harmless unless it lasts or repeats. `real`: matters even once. */
  harm: 'none' | 'brief' | 'real';
  /**
   * When a message that would raise an incident is routine. `start-or-stop`: while its process starts or shuts down.
   * `first-boot`: the same, and also at the very beginning of a log whose start-up lines are cut off.
   */
  routineAt?: 'first-boot' | 'start-or-stop';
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
