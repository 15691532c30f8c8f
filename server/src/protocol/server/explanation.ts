import type { RecordItem, Severity, TimeClass } from '../common';

/** "Explain this error". Every string is plain text, and may quote the log. */
export interface Explanation {
  title: string;
  /** How much the record matters. `unknown` means that the message is not in the catalogue of known messages. */
  weight: Severity | 'routine' | 'unknown';
  /** Why the record does or does not matter. */
  matters: string;
  /** What happened, as paragraphs. */
  story: string[];
  /** The record that is explained. */
  record: RecordItem;
  /** The record's chain of wrapped errors, outermost first. Empty unless the chain has several parts. */
  errorChain: string[];
  /** Where a request's time went, largest part first. */
  timeSpent: { label: string; timeClass: TimeClass; duration: string; percent: string; share: number }[];
  /** `more` counts the records that are left out. */
  evidence: { heading: string; items: RecordItem[]; more: number }[];
  causes: string[];
  /** What this log cannot prove. */
  limits: string[];
  /** What to check next. Each command is read-only, and values from the log are quoted for a shell. */
  checks: { purpose: string; command?: string }[];
  documentation?: string;
  /** Whether the user can have records like this one treated as routine. */
  canBeRoutine?: boolean;
}
