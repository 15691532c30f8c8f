import type { RecordLink } from '../common';
import type { Explanation } from '../server/explanation';

/** The messages that the extension sends to the explanation page. */
export type ToExplainPage = { type: 'show'; explanation: Explanation } | { type: 'failed'; message: string };

export type FromExplainPage = { type: 'ready' } | { type: 'reveal'; link: RecordLink } | { type: 'copy'; text: string };
