import type { RecordItem } from '../common';

/** One run's side of a row in a comparison. */
export interface ComparedSide {
  text: string;
  /** The first few records of this row in this run. */
  items: RecordItem[];
}

/** Two runs compared. Every string is plain text, and may quote the logs. */
export interface RunComparison {
  names: { good: string; bad: string };
  verdict: string;
  /** `more` counts the rows that are left out. */
  sections: {
    heading: string;
    isFolded: boolean;
    more: number;
    rows: { change: string; text: string; good?: ComparedSide; bad?: ComparedSide }[];
  }[];
}
