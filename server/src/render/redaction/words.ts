// Tells the words of a message from values.

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Words that follow `password: `, `bearer ` or `user ` in a sentence. Those in -ed, -ing and -ion need no entry. */
const COMMON_WORDS = setOf(`
  a access account an and are as at auth bad but call can cannot certificate context could credentials data deadline
  delete dial does empty eof err error failure field file for forbidden from get has header http https illegal in input
  internal invalid is it key list login may mismatch must name namespace namespaces no not of ok on open or password
  patch post put read request resource rpc secret secrets server serviceaccount serviceaccounts should stat status
  success that the this timeout to token tokens too unable unavailable unknown update user value was with write wrong
`);

/** Names that say nothing about a person, and that also occur as ordinary words and as the names of programs. */
const COMMON_NAMES = setOf(`
  admin api apiserver app client cluster controller default etcd guest info kubectl kubelet kubernetes mysql node
  operator pod postgres redis root scheduler service system test warning web webhook
`);

/** Whether a text is a word that a sentence could go on with. */
export function isWord(text: string): boolean {
  return COMMON_WORDS.has(text.toLowerCase()) || /^[A-Za-z][a-z]{2,12}(?:ed|ing|ion)$/.test(text);
}

export function isCommonName(text: string): boolean {
  return COMMON_NAMES.has(text.toLowerCase()) || COMMON_WORDS.has(text.toLowerCase());
}
