/** A made-up klog line. */
export function klog(severity: 'I' | 'W' | 'E' | 'F', file: string, message: string): string {
  return `${severity}0312 09:15:02.123456       1 ${file}:42] ${message}`;
}

/** A made-up JSON line of etcd or its client. */
export function zap(level: string, file: string, msg: string, fields: Record<string, string | number> = {}): string {
  return JSON.stringify({ level, ts: '2024-03-12T09:15:02.123Z', caller: `${file}:42`, msg, ...fields });
}

/** A made-up line of the kubelet's about a container that does not start. */
export function podSyncError(code: string, detail: string): string {
  const error = `failed to "StartContainer" for "cart" with ${code}: ${JSON.stringify(detail)}`;
  return klog('E', 'pod_workers.go', `"Error syncing pod, skipping" err=${JSON.stringify(error)} pod="shop/cart"`);
}
