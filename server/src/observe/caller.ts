// What can be told about a request from its URL, its etcd key and its user agent.
import { before } from '../util/strings';

/** `kubelet/v1.28.1 (linux/amd64) …` is `kubelet`. Without a user agent, the address stands in. */
export function clientName(userAgent: string, address: string): string {
  const end = userAgent.search(/[/ ]/);
  return (end < 0 ? userAgent : userAgent.slice(0, end)) || address;
}

export interface ObjectPath {
  resource: string;
  namespace: string;
  name: string;
  subresource: string;
}

/** Reads `/api/v1/namespaces/NS/RESOURCE/NAME/SUB` and its shorter forms. Undefined for any other URL. */
export function objectOfUrl(url: string): ObjectPath | undefined {
  const parts = withoutQuery(url).split('/');
  if (parts[1] !== 'api' && parts[1] !== 'apis') return undefined;
  const rest = parts.slice(parts[1] === 'api' ? 3 : 4);
  if (rest[0] === 'watch') rest.shift();
  const namespaced = rest[0] === 'namespaces' && rest.length > 2 && rest[2] !== 'status' && rest[2] !== 'finalize';
  const [resource, name = '', subresource = ''] = namespaced ? rest.slice(2) : rest;
  return resource ? { resource, namespace: namespaced ? rest[1] : '', name, subresource } : undefined;
}

/** `pods shop/web/status` for a resource's URL; any other URL or key as it is. */
export function shortObject(url: string): string {
  const object = objectOfUrl(url);
  if (!object) return url;
  const { resource, namespace, name, subresource } = object;
  if (!name) return namespace ? `${resource} in ${namespace}` : resource;
  return `${resource} ${[namespace, name, subresource].filter(Boolean).join('/')}`;
}

export function withoutQuery(url: string): string {
  return before(url, '?');
}

export function withoutPort(address: string): string {
  return address.replace(/:\d+$/, '');
}

/** `apps` for `/apis/apps/v1/…`. Empty for the core group and for any other URL. */
export function groupOfUrl(url: string): string {
  return /^\/apis\/([^/?]+)/.exec(url)?.[1] ?? '';
}

export function isEviction(url: string): boolean {
  return objectOfUrl(url)?.subresource === 'eviction';
}

export function isHealthCheck(url: string): boolean {
  return /^\/(?:readyz|livez|healthz)(?:$|[/?])/.test(url);
}

const STREAMING = /\/(?:log|exec|attach|portforward|proxy)(?:$|[/?])|[?&]watch=(?:true|1)|\/watch\/|^\/debug\/pprof/;
const STREAMING_SUBRESOURCES = new Set(['log', 'exec', 'attach', 'portforward', 'proxy']);

/** The kubelet's streams, and its statistics, which it gathers from every container when asked. */
const KUBELET_LONG = /^\/(?:stats|metrics\/(?:cadvisor|resource)|containerLogs|logs|exec|attach|portForward)\b/;

/** Watches and streams last as long as the client likes, so their duration says nothing. */
export function isLongRunning(verb: string, url: string): boolean {
  if (verb === 'WATCH' || verb === 'CONNECT' || KUBELET_LONG.test(url)) return true;
  if (!STREAMING.test(url)) return false;
  const object = objectOfUrl(url);
  return !object || STREAMING_SUBRESOURCES.has(object.subresource) || /[?&]watch=|\/v\d\w{0,9}\/watch\//.test(url);
}

/** A 30-bit hash, never 0 for an id. Ids are compared only between records close in time, so it is enough. */
export function auditKeyOf(auditId: string): number {
  if (auditId === '') return 0;
  let hash = 0;
  // Logs cut a long id to 64 characters; audit events do not.
  for (let n = 0, length = Math.min(64, auditId.length); n < length; n++)
    hash = (Math.imul(hash, 31) + auditId.charCodeAt(n)) | 0;
  return hash & 0x3fffffff || 1;
}
