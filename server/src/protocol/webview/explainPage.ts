import type { RecordLink } from '../common';
import type { Explanation } from '../server/explanation';

/** The messages that the extension sends to the explanation page. */
export type ToExplainPage = { type: 'show'; explanation: Explanation } | { type: 'failed'; message: string };

/** What the page stores for a reload. Its keys must not change. */
export interface ExplainState {
  link: RecordLink;
}

export type FromExplainPage =
  { type: 'ready' } | { type: 'reveal' | 'markRoutine'; link: RecordLink } | { type: 'copy'; text: string };
