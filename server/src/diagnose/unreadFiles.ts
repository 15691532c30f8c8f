// Which files may hold records that the diagnosis did not see.
import type { ObservedLog } from '../observe/observedLog';
import type { UnreadableLogError } from '../source/source';

const COMPRESSED = /\.(?:gz|xz|zst|bz2)$/i;
/** Such as `a.log.1`, `logs.txt`, `kubelet.INFO`, `system.journal` and `syslog`. */
const LOG_NAME =
  /\.log\b|(?:^|[-_.])logs?\.txt$|\.(?:info|warning|error|fatal)(?:\.\d|$)|\.(?:journal|jsonl|ndjson)$|^(?:syslog|messages)\b/i;
const DOCUMENT_NAME = /\.(?:ya?ml|md|html?|conf|toml|png|jpe?g|svg|pdf)$/i;

/** The paths of the damaged logs, of what could not be read, and of the files that are named like logs but are none. */
export function unreadFiles(logs: readonly ObservedLog[], skipped: readonly UnreadableLogError[]): string[] {
  return [
    ...logs.filter(({ source, losses }) => source.damage ?? losses.length > 0).map(({ source }) => source.name),
    ...skipped.filter(mayHoldRecords).map(({ path }) => path),
  ];
}

function mayHoldRecords({ path, content }: UnreadableLogError): boolean {
  if (content !== 'other') return content === 'unknown';
  const name = path.split(/[/\\]/).at(-1) ?? '';
  // A compressed file that was cut early may unpack to too little to recognise.
  return !DOCUMENT_NAME.test(name.replace(COMPRESSED, '')) && (LOG_NAME.test(name) || COMPRESSED.test(name));
}
