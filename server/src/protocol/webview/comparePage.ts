import type { RecordLink } from '../common';
import type { RunComparison } from '../server/comparison';
import type { Requests } from '../server/messages';

/** The session URIs of the good and the bad run. The page stores them for a reload, so their keys must not change. */
export type ComparedRuns = Requests['klog/compare']['params'];

export interface ToComparePage {
  runs: ComparedRuns;
  comparison: RunComparison;
}

export type FromComparePage = { type: 'ready' } | { type: 'swap' } | { type: 'reveal'; link: RecordLink };
