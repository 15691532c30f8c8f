// What a file in `kinds/` may say about its kind of incident.
import type { Level } from '../log/head';
import type { Severity } from '../protocol/common';
import type { Interval } from '../util/intervals';
import type { Advice, PlaceholderValues } from './advice';
import type { ErrorFacts } from './errorFacts';
import type { Marker, MessageDefinition } from './message';
import type { Subject } from './subject';

/** One run of a program: all the records of a plain log, or those of one pod or section of a file. */
export interface Program extends Interval {
  /** A number that no other program has. */
  writer: number;
  /** The same number for the programs of one file, and of all files that share records with it. */
  file: number;
  /** Such as `kubelet`, if the log shows it. */
  name: string | undefined;
  /** Its pod, if the file names it. */
  pod: string | undefined;
  /** The time of the last record in its file, whoever wrote that. */
  logEnd: number;
  logRecords: number;
  /** Whether its file holds no other program. */
  isAlone: boolean;
  /** Whether its section or prefix is that of one run. A plain log or a journal may go on after a restart. */
  isOneRun: boolean;
  /** The section that holds its next run. */
  nextRun: Program | undefined;
  /** The node that it runs on, if it is a kubelet that names it. */
  node?: string;
  /** When it last reported that a part of its start-up had succeeded. */
  lastWorked?: number;
}

/** What a definition may read of one logged message. */
export interface EventFacts extends Interval {
  level: Level;
  /** The same number for all records of one process, pod or section of a file. */
  writer: number;
  program: Program;
  match: {
    /** Undefined for an error that the catalogue does not know. */
    entry: MessageDefinition | undefined;
    /** The named groups of the entry's pattern. */
    values: Readonly<Record<string, string | undefined>>;
    /** The message with its ids, numbers and names masked. */
    shape: string;
    /** The start of the message itself. Empty unless the kind has `keepsGist`. */
    gist: string;
    /** What the record is about, and what its error says. Undefined unless the kind has `readsError`. */
    subject?: Subject;
    error?: ErrorFacts;
  };
}

/** What a definition may read of an incident. */
export interface IncidentFacts extends Interval {
  cause: string | undefined;
  subject: Subject | undefined;
  /** The record to show first. */
  best: { program: Program };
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

/** How a burst of messages went. */
export interface Course {
  /** It was still going where its log ends. */
  ongoing: boolean;
  /** It went on for too long to be a blip. */
  lasted: boolean;
  /** Its messages, counting those of one moment once. */
  attempts: number;
  /** It makes up much of its log, as in a few pasted lines. */
  prominent: boolean;
}

/** What is known of a burst before its kind describes it. */
interface BurstFacts<Event> extends Course {
  /** Its most telling message. */
  best: Event;
  subject: Subject | undefined;
  /** The subject as the start of a title. */
  who: string;
}

/** What a title may read of its incident. A function that needs no more than this holds no memory for each burst. */
export interface TitleFacts {
  /** The message to show first. */
  event: EventFacts | undefined;
  events: readonly EventFacts[];
  ownSubject: Subject | undefined;
}

/** What one burst of messages amounts to. */
export interface BurstDescription<Event> {
  /** Default: the best message's headline, and how often it occurred. A function is called when the title is read. */
  title?: string | ((incident: TitleFacts) => string);
  /** Default: by the best message's `harm`, and by whether the burst lasted and is ongoing. */
  severity?: Severity;
  /** Default: the number of messages. */
  count?: number;
  /** Roughly the seconds of harm, which ranks incidents of one severity. Default: from the kind's `burstWeight`. */
  weight?: number;
  /** Default: the cause of the best message's entry. */
  cause?: string;
  /** The message to show first. Default: the most telling. */
  best?: Event;
  subject?: Subject;
  ongoing?: boolean;
  /** Why this culprit and not its look-alike. */
  why?: string;
  /** For the placeholders of its checks. */
  values?: PlaceholderValues;
  /** The burst is too slight to be an incident. */
  isIgnored?: boolean;
}

/** `isQuoted` says whether one of the effect's records is also evidence of the cause. */
type CauseTest = (cause: IncidentFacts, effect: IncidentFacts, isQuoted: () => boolean) => boolean;

/** A kind whose incidents may have caused another's. */
export interface PossibleCause<Kind extends string = string> {
  kind: Kind;
  when?: CauseTest;
  /** Replaces the effect's `lagMs` for this cause. */
  lagMs?: number;
  /** How long after the effect's last message the cause's first may come. Default: 0. */
  leadMs?: number;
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
  /** Advice for some of those causes. It comes before the kind's own. */
  byCause?: Record<string, Advice>;
  /** The messages that are evidence of this kind. Unless a rule builds the kind, each burst of them is an incident. */
  messages?: MessageDefinition[];
  /** What a message is about. An incident has the subject of its best message, or else the program that wrote it. */
  subject?: (event: EventFacts) => Subject | undefined;
  /** Stands for `{who}` in a headline where the log names no subject. Default: the program that wrote it. */
  unnamedSubject?: string;

  /**
   * A message joins a burst if it comes at most this long after the last one, or keeps the burst's rhythm.
   * Default: `DEFAULT_BURST_GAP_MS`.
   */
  burstGapMs?: number;
  /** Messages with different keys never share a burst. Default: the name of their subject. */
  burstKey?: (event: EventFacts) => unknown;
  /** The weight of a burst that is over in a moment. A longer one weighs more. Default: 1. */
  burstWeight?: number;
  /** Sets the title, severity and other parts of a burst's incident. `events` are in time order. */
  describeBurst?: <Event extends EventFacts>(events: Event[], burst: BurstFacts<Event>) => BurstDescription<Event>;
  /** Reads the subject and the error chain of each message, which costs time and memory. */
  readsError?: boolean;
  /** Keeps the start of each message for `describeBurst` to quote, which costs memory. */
  keepsGist?: boolean;

  /** Incidents with the same key are one problem in the verdict, the list and comparisons. Default: the subject. */
  recursBy?: (incident: IncidentFacts) => string | undefined;
  /** That problem in a few words, for the verdict. Default: the count and the label, as in "3 slow requests". */
  phrase?: (recurrence: RecurrenceFacts) => string;
  /** The same with the subject's name, where there is room. Default: `phrase`. */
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
  /** An incident is as serious as the one that it follows from. */
  takesSeverityOfCause?: boolean;
  /** The marker after which start-up no longer excuses the messages that have `routineAt`. */
  startUpEndsAt?: Extract<Marker, 'process-serving' | 'process-ready'>;
  /** An ongoing incident describes a state that lasts, even if it was logged only once. */
  isState?: boolean;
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
