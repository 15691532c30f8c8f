/** Characters in one record. The rest of a longer one becomes a record of its own, and a note says so. */
export const MAX_RECORD_CHARS = 4 * 1024 * 1024;
/** Characters of wrapper before a record's header. */
export const MAX_PREFIX_CHARS = 400;
