/**
 * What an export has lost of its log: its end, the fields of records that a table spreads over columns, or the steps of
 * traces that stand far from their headers.
 */
export type Loss = 'end' | 'fields' | 'steps';
