import type { Culprit } from './culprit';

/** A range in the record's message. */
interface TextRange {
  start: number;
  end: number;
}

interface Item {
  name: string;
  nameStart: number;
  /** The unparsed `key:value,…` text, and where it starts. */
  fields: string;
  fieldsStart: number;
  /** Milliseconds from the start of the block. */
  start: number;
  duration: number;
  /** Where the duration is written. */
  durationText: TextRange;
  /** From its first line's start to its last line's end. */
  text: TextRange;
  /** Whose work it measures, once the block has been attributed. */
  culprit: Culprit | undefined;
}

/** A step times the work before its marker. */
export interface Step extends Item {
  type: 'step';
}

/** A nested span's duration runs until the block was printed, so it is only an upper bound. */
export interface Span extends Item {
  type: 'span';
  items: (Step | Span)[];
}

export interface TraceLine extends TextRange {
  /** Where the text after `Trace[id]:` and its indentation starts. */
  contentStart: number;
  /** How many spaces klog indents it by. */
  depth: number;
  /** What the line opens or states. END and lines that cannot be read have none. */
  item?: Step | Span;
}

export interface Trace {
  /** The digits of `Trace[id]`. Random, so not unique in a log. */
  id: string;
  /** Its name is empty where the header is lost. */
  root: Span;
  /** The header's start time on the process's wall clock; NaN where the header is lost. */
  started: number;
  lines: TraceLine[];
}
