import type { RecordLink } from '../common';
import type { Explanation } from '../server/explanation';

/** What the explanation page is sent, and what it sends back. */
export type ToExplainPage = { type: 'show'; explanation: Explanation } | { type: 'failed'; message: string };

export type FromExplainPage = { type: 'ready' } | { type: 'reveal'; link: RecordLink } | { type: 'copy'; text: string };
