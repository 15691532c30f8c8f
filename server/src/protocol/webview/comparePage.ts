import type { RecordLink } from '../common';

export type FromComparePage = { type: 'ready' } | { type: 'swap' } | { type: 'reveal'; link: RecordLink };
