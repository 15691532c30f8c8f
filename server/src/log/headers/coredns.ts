// CoreDNS writes `[LEVEL] ` and no time. Many programs do, so a line is CoreDNS's only if its message shows that.
// The time that old versions put first is taken off as a prefix.
import { headOf, levelNamed, type Head } from '../head';

const QUERY = String.raw`[\da-f.:[\]]{3,60}:\d{1,5} - \d{1,5} "`;
export const COREDNS_HEADER = String.raw`\[(DEBUG|INFO|WARNING|ERROR|FATAL)\] (?=plugin/\w{1,40}: |${QUERY}|CoreDNS-\d|SIGTERM: Shutting down servers)`;

const HEADER = new RegExp(`^${COREDNS_HEADER}`);
/** What it prints as it starts: the zone and port, its version, and its platform. */
const BANNER = /^(?:\.:\d{2,5}|CoreDNS-\d[\w.+-]{1,40}|linux\/\w{3,8}, go1[\w.]{1,12}, ?[\w-]{0,50})$/;

export function readCoreDns(text: string): Head | undefined {
  const header = HEADER.exec(text);
  if (header) return headOf('coredns', levelNamed(header[1]), header[0].length);
  return BANNER.test(text) ? headOf('coredns', 'info', 0) : undefined;
}
