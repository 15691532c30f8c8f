import { detach } from './strings';
import { hashOf, LONGEST_HASHED } from './textHash';

const COPIES = 8192;
const copies = new Array<string>(COPIES).fill('');
const copyHashes = new Int32Array(COPIES);

/** A detached copy of a string that is to be kept. A string that was copied lately gets the same copy again. */
export function sharedCopy(text: string): string {
  if (text === '' || text.length > LONGEST_HASHED) return detach(text);
  const hash = hashOf(text);
  const place = hash % COPIES;
  if (copyHashes[place] !== hash || copies[place] !== text) {
    copyHashes[place] = hash;
    copies[place] = detach(text);
  }
  return copies[place];
}
