import type { Field } from './fields';
import type { Phrase } from './phrase';
import type { Stamp } from './time';

export const LEVELS = ['unknown', 'info', 'warning', 'error', 'fatal'] as const;
export type Level = (typeof LEVELS)[number];

/** `klog` is first, as a column of zeros takes no memory. */
export const FORMATS = [
  'klog',
  'unparsed',
  // A line of some other logger or command-line tool, or a journal line with no header of its own.
  'other',
  // From Kubernetes, etcd, zap and similar loggers.
  'json',
  'audit',
  // etcd's old text.
  'capnslog',
  // What Go writes with no header: HTTP errors, panics, a trace that lost its header.
  'bare',
  // zap's console form.
  'zap',
  // Also logrus's terminal form and Calico's.
  'logfmt',
  'coredns',
  // The output of kubeadm and minikube.
  'tool',
  // One item of a list in `kubectl cluster-info dump`. Its writer is the list's kind, such as `EventList`.
  'object',
] as const;
export type Format = (typeof FORMATS)[number];

/** What the start of a record says about it. Offsets are in the record's text. */
export interface Head {
  format: Format;
  level: Level;
  /** Month × 100 + day, for a date without a year; otherwise 0. */
  date: number;
  /** NaN where there is no time, or where `stamp` has it. */
  timeOfDay: number;
  stamp: Stamp | undefined;
  /** `file.go:42`, or empty. */
  site: string;
  /** -1 if the site is not in the text. */
  siteStart: number;
  /** For a quoted message, where its content starts. */
  messageStart: number;
  /** Set with `members`. Without it, the message is all the text from `messageStart` on. */
  message: Pick<Field, 'value' | 'quoted' | 'valueStart' | 'valueEnd'> | undefined;
  /** The fields of a JSON, zap or logfmt record. */
  members: Field[] | undefined;
  /** Of a klog record's first line. */
  phrase: Phrase | undefined;
}

export function headOf(format: Format, level: Level, messageStart: number, stamp?: Stamp): Head {
  return {
    format,
    level,
    date: 0,
    timeOfDay: NaN,
    stamp,
    site: '',
    siteStart: 0,
    messageStart,
    message: undefined,
    members: undefined,
    phrase: undefined,
  };
}

const LEVEL_OF_LETTER: Record<string, Level | undefined> = {
  T: 'info',
  D: 'info',
  N: 'info',
  I: 'info',
  W: 'warning',
  E: 'error',
  C: 'fatal',
  F: 'fatal',
  P: 'fatal',
};

/** Words whose first letter would mislead. zap carries on after a `dpanic`, and writes a verbose level as `Level(-2)`. */
const LEVEL_OF_WORD = new Map<string, Level>([
  ['dpanic', 'error'],
  ['alert', 'fatal'],
  ['emergency', 'fatal'],
  ['level', 'info'],
]);

/** The level that a word such as `warn`, `ERROR` or `critical` names. */
export function levelNamed(word: string | undefined): Level {
  if (!word) return 'unknown';
  return LEVEL_OF_WORD.get(word.split('(', 1)[0].toLowerCase()) ?? LEVEL_OF_LETTER[word[0].toUpperCase()] ?? 'unknown';
}
