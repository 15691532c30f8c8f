import { sourceFile } from '../../catalogue/matcher';
import type { Investigation } from '../../diagnose/investigation';

const CPP_FILE = /\.(?:cc|cpp|cxx|cu|c|h|hpp)$/;

/**
 * Whether this is the log of a C++ program, with no sign of Kubernetes. glog writes the same header as klog, so such a
 * log gets colours, but a diagnosis only where the user asks for one.
 */
export function isForeign({ logs }: Investigation): boolean {
  if (logs.length > 1) return false;
  const [log] = logs;
  const files = log.index.sitesInUse().filter(Boolean).map(sourceFile);
  if (files.length === 0 || !files.every((file) => CPP_FILE.test(file))) return false;
  // Any program can quote an error such as "no space left on device".
  return !log.matches.some(
    ({ entry, subject }) => subject?.type === 'pod' || (entry && !entry.quotable && !entry.general),
  );
}
