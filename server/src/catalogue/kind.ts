// What a file in `kinds/` may say about its kind of incident.
import type { Level } from '../log/head';
import type { Severity } from '../protocol/common';
import type { Interval } from '../util/intervals';
import type { Advice } from './advice';
import type { Marker, MessageDefinition } from './message';

/** The thing that an incident is about. */
export interface Subject {
  type: 'pod' | 'workload' | 'node' | 'webhook' | 'client' | 'etcd-member' | 'api' | 'process';
  name: string;
}

/** What a definition may read of one logged message. */
export interface EventFacts extends Interval {
  level: Level;
  /** The same number for all records of one process, pod or section of a file. */
  writer: number;
  match: {
    /** Undefined for an error that the catalogue does not know. */
    entry: MessageDefinition | undefined;
    /** The named groups of the entry's pattern. */
    values: Readonly<Record<string, string | undefined>>;
    /** The message with its ids, numbers and names masked. */
    shape: string;
    /** The start of the message itself. Empty unless the kind has `keepsGist`. */
    gist: string;
  };
}

/** What a definition may read of an incident. */
export interface IncidentFacts extends Interval {
  cause: string | undefined;
  /** The record to show first. `source` is the number of its log. */
  best: { source: number };
  /** The same record, if it is a message and not a request. */
  event: EventFacts | undefined;
  requests: readonly { caller: { resource: string } }[];
}

/** Incidents that are the same problem happening again. */
interface RecurrenceFacts {
  incidents: readonly IncidentFacts[];
  worst: IncidentFacts;
  /** The sum of their counts. */
  count: number;
}

/** What one burst of messages amounts to. */
interface BurstDescription<Event> {
  /** Default: the first message's title, and how often it occurred. */
  title?: string;
  /** Default: `error` if the first message has `harm: 'real'`, else `warning` from five messages, else `info`. */
  severity?: Severity;
  /** Default: the number of messages. */
  count?: number;
  /** Roughly the seconds of harm, which ranks incidents of one severity. Default: log2(1 + messages). */
  weight?: number;
  /** Default: the cause of the first message's entry. */
  cause?: string;
  /** The message to show first. Default: the earliest. */
  best?: Event;
}

/** `isQuoted` says whether one of the effect's records is also evidence of the cause. */
type CauseTest = (cause: IncidentFacts, effect: IncidentFacts, isQuoted: () => boolean) => boolean;

/** A kind whose incidents may have caused another's. */
export interface PossibleCause<Kind extends string = string> {
  kind: Kind;
  when?: CauseTest;
  /** Replaces the effect's `lagMs` for this cause. */
  lagMs?: number;
  /** Without it, an incident of severity `info` causes nothing. */
  evenAtInfo?: boolean;
  /** It wins over the other causes, however much longer they overlap the effect. */
  preferred?: boolean;
}

export interface KindDefinition<Id extends string = string, CauseKind extends string = string> extends Advice {
  /** Public: the `kind` in JSON, a diagnostic's `code` and a key of the setting `klogAnalyzer.severity`. */
  id: Id;
  /** A singular noun, for lists and filters: "etcd stall". */
  label: string;
  /** One sentence, for the manual's table and the settings editor. */
  summary: string;
  /** What a log cannot show about such an incident. */
  cannotProve?: string;
  /** The values that an incident's `cause` can take, for the manual. */
  causeCodes?: string[];
  /** The messages that are evidence of this kind. Unless a rule builds the kind, each burst of them is an incident. */
  messages?: MessageDefinition[];
  /** What a message is about. An incident has the subject of its best message. */
  subject?: (event: EventFacts) => Subject | undefined;

  /** A message joins a burst if it comes at most this long after the last one. Default: `DEFAULT_BURST_GAP_MS`. */
  burstGapMs?: number;
  /** Messages with different keys never share a burst. Default: the name of their subject. */
  burstKey?: (event: EventFacts) => unknown;
  /**
   * Sets the title, severity and other parts of a burst's incident. `events` are in time order, and `subject` is that
   * of the first.
   */
  describeBurst?: <Event extends EventFacts>(events: Event[], subject: Subject | undefined) => BurstDescription<Event>;
  /** Keeps the start of each message for `describeBurst` to quote, which costs memory. */
  keepsGist?: boolean;

  /** Incidents with the same key are one problem in the verdict, the list and comparisons. Default: the subject. */
  recursBy?: (incident: IncidentFacts) => string | undefined;
  /** That problem in a few words, for the verdict. Default: the count and the label, as in "3 slow requests". */
  phrase?: (recurrence: RecurrenceFacts) => string;
  /** The same with the subject's name, where there is room. Default: `phrase`, then the subject in brackets. */
  phraseWithSubject?: (recurrence: RecurrenceFacts, name: string) => string;

  /** What such an incident may be a consequence of. The cause must be under way, or just over, when it occurs. */
  causedBy?: {
    /** Of two that fit equally well and began together, the one listed first is chosen. */
    causes: PossibleCause<CauseKind>[];
    /** How long after its cause has ended the incident may still begin. */
    lagMs: number;
    /** A test that every cause must pass. */
    when?: CauseTest;
    /** The least severity of an incident that has a cause. */
    leastSeverity?: Severity;
  };
  /** An incident that caused an error is an error itself. */
  inheritsErrorSeverity?: boolean;
  /** The marker after which start-up no longer excuses the messages that have `routineAt`. */
  startUpEndsAt?: Extract<Marker, 'process-serving' | 'lease-acquired'>;
}

export const DEFAULT_BURST_GAP_MS = 8000;

/** Keeps the ids in the type, so that the compiler knows every kind and checks those named as causes. */
export function defineKind<const Id extends string, const CauseKind extends string = never>(
  definition: KindDefinition<Id, CauseKind>,
): KindDefinition<Id, CauseKind> {
  return definition;
}

/** For `subject`: the name is in the pattern's group `(?<group>…)`. By default that group is named after the type. */
export function subjectInGroup(
  type: Subject['type'],
  group: string = type,
): (event: EventFacts) => Subject | undefined {
  return ({ match }) => {
    const name = match.values[group];
    return name === undefined ? undefined : { type, name };
  };
}
