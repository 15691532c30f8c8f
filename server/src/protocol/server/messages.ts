// Every custom message between the extension and the language server. They are private to the extension.

import type { Place, Position, Range, RecordLink, Severity, TimeRange } from '../common';
import type { RunComparison } from './comparison';
import type { Explanation } from './explanation';
import type { ListNode, ListOrder } from './incidentList';
import type { RelationKey, RelationSummary, StepParams, Stop } from './relations';
import type { TimelineDetail, TimelineQuery, TimelineRange, TimelineSummary } from './timeline';
import type { Filter, FilterChoice, ViewSpec, WindowTarget } from './views';

/** Sent as `initializationOptions`. Without it the server offers only what standard LSP can carry out. */
export interface InitializationOptions {
  /** The client is our extension: it runs every `ClientCommands` entry and shows derived views. */
  extension?: boolean;
}

/** Commands that the extension registers and the server puts in lenses, actions and hovers, with their arguments. */
export interface ClientCommands {
  'klogAnalyzer.openRestoredView': [uri: string, at?: Position];
  'klogAnalyzer.explain': [link: RecordLink];
  'klogAnalyzer.markRoutine': [shape: string];
  /** Zooms to the record's incident and selects the record. */
  'klogAnalyzer.showTimeline': [link: RecordLink];
  'klogAnalyzer.nextWindow': [uri: string];
  'klogAnalyzer.previousWindow': [uri: string];
}

export interface AnalysedParams {
  /** A log or a derived view. */
  uri: string;
  /** What was analysed: `uri` itself, the log that it is a view of, or the set that it is in. Any request about the whole takes it. */
  root: string;
  /** The root's file name. */
  name: string;
  verdict: string;
  /** The verdict in a few words. */
  short: string;
  severity?: Severity;
  /** `flattened`: records share lines. `wrapped`: lines carry a prefix or escapes. The restored view undoes both. */
  layout: 'plain' | 'flattened' | 'wrapped';
  /** Whether the root is kept by `klog/hold`, and so needs no open document. */
  isHeld: boolean;
  /** Whether the root is a folder or a choice of files. */
  isSet: boolean;
}

/** A record that belongs to an incident. */
export interface Mark {
  range: Range;
  severity: Severity;
  /** The incident's title, as plain text. */
  title: string;
  /** Whether this is the incident's best record, which carries the diagnostic. */
  best: boolean;
}

/** Requests from the extension. Each waits for the analysis of the document's current text. */
export interface Requests {
  /** The incident members that start within `range`. */
  'klog/marks': { params: { uri: string; range: Range }; result: Mark[] };
  /** The first line of each fold of a kind. */
  'klog/foldLines': { params: { uri: string; what: 'traces' | 'routine' }; result: number[] };
  /** Names a view of the log or view at `uri`, and says where position `at` of that document lies in it. */
  'klog/openView': { params: { uri: string; view: ViewSpec; at?: Position }; result: Place };
  /** Where to show a record: in the linked document if it can be seen there, or else in a view in which it can. */
  'klog/place': { params: RecordLink; result: Place };
  /** Every relation of the record at a position, starting with the one that the position stands for. */
  'klog/relations': { params: { uri: string; at: Position }; result: RelationSummary[] };
  /** Follows `relation`, or else what is at the position. It wraps around. Null where there is no record. */
  'klog/stepRelated': { params: StepParams & { relation?: RelationKey }; result: Stop | null };
  /** Goes through the incidents' best records in file order, or across logs by time. It wraps around. Null in a log without incidents. */
  'klog/stepIncident': { params: StepParams; result: Stop | null };
  /** Null where there is no record. */
  'klog/explain': { params: RecordLink | { uri: string; at: Position }; result: Explanation | null };
  /** The children of a node of the incident list, or without `parent` its top level. */
  'klog/list': { params: { uri: string; order: ListOrder; parent?: string }; result: ListNode[] };
  'klog/timelineSummary': { params: { uri: string }; result: TimelineSummary };
  'klog/timelineRange': { params: TimelineQuery; result: TimelineRange };
  /** Null where there is no record, or it has no time. */
  'klog/timelineDetail': { params: RecordLink | { uri: string; at: Position }; result: TimelineDetail | null };
  /** The values that a log can be filtered by, those of the record at `at` first, and the period that it spans. */
  'klog/filterChoices': {
    params: { uri: string; at?: Position };
    result: { choices: FilterChoice[]; span: TimeRange | null };
  };
  /** Filters a log, or narrows a filtered view. `isCapped` if more records match than a view holds. */
  'klog/filter': { params: { uri: string } & Filter; result: { uri: string; count: number; isCapped: boolean } };
  /** Where the record at a position of a view is in the log itself. */
  'klog/original': { params: { uri: string; at: Position }; result: Place | null };
  /**
   * Analyses a root from disk, and keeps and follows it until `klog/release`. Cancelling or a failure releases it.
   * `warnings` name the files that could be read only in part. `files` are the URIs of a set's logs.
   */
  'klog/hold': { params: { uri: string }; result: { analysis: AnalysedParams; warnings: string[]; files: string[] } };
  /** Sets how far a log's clock is moved, as in `-2h` or `0`, until its root is released. Nothing is read again. */
  'klog/shiftClock': { params: { uri: string; source: number; shift: string }; result: null };
  'klog/release': { params: { uri: string }; result: null };
  /** A place in a window on the log that `uri` is or shows, or for a set in its merged view. Null if the log has no record there. */
  'klog/window': { params: { uri: string; to: WindowTarget }; result: Place | null };
  /** Each side is a root. */
  'klog/compare': { params: { good: string; bad: string }; result: RunComparison };
  /** The report for a ticket, as Markdown. */
  'klog/report': { params: { uri: string; redacts: boolean }; result: string };
  /** A view's URI holds all that is needed to render it, even once its log is closed. */
  'klog/viewText': { params: { uri: string }; result: string };
}

/** Notifications from the server. */
export interface Notifications {
  /** A document has new results: after it opened, after an edit, or after a setting changed. */
  'klog/analysed': AnalysedParams;
  /** How much of a held root has been read, while `klog/hold` is under way. */
  'klog/progress': { uri: string; percent: number };
  /** A remark on an answer that LSP gives no room for, to be shown in passing. */
  'klog/remark': { text: string };
  /** A view's text is out of date. */
  'klog/viewChanged': { uri: string };
}
