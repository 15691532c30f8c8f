// Gives a Kubernetes object the same name, whether a record mentions it by URL or by etcd key.
import { objectOfUrl, withoutQuery } from '../../observe/caller';

/** Resources that etcd stores under another name. */
const STORED_AS: [key: string, resource: string][] = [
  ['services/specs', 'services'],
  ['services/endpoints', 'endpoints'],
  ['minions', 'nodes'],
  ['controllers', 'replicationcontrollers'],
  ['ingress', 'ingresses'],
  ['podsecuritypolicy', 'podsecuritypolicies'],
];

/** The etcd keys of most built-in resources leave out the API group, so object names leave out these groups too. */
const BUILT_IN_GROUP =
  /^[^.]*$|^(?:admissionregistration|apiextensions|apiregistration|authentication|authorization|certificates|coordination|discovery|events|flowcontrol\.apiserver|internal\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io$/;

/** `leases kube-system/kube-scheduler`, `widgets.example.com shop/blue`, or `pods` for a whole collection. */
export function objectNamedBy(path: string): string | undefined {
  return /^\/apis?\//.test(path) ? nameFromUrl(path) : nameFromEtcdKey(path);
}

/** Strings to search for: every URL and etcd key of the object contains at least one of them. */
export function needlesForObject(object: string): string[] {
  const [type, path] = object.split(' ');
  if (path) return [`/${path.slice(path.lastIndexOf('/') + 1)}`];
  const [resource] = type.split('.', 1);
  return [resource, ...STORED_AS.filter(([, name]) => name === resource).map(([key]) => key)].map((name) => `/${name}`);
}

function nameFromUrl(url: string): string | undefined {
  const object = objectOfUrl(url);
  const group = url.startsWith('/apis/') ? url.split('/')[2] : '';
  return object && objectName(group, object.resource, [object.namespace, object.name]);
}

function nameFromEtcdKey(key: string): string | undefined {
  let path = withoutQuery(key).replace(/^\/(?:(?:registry|kubernetes\.io)\/)?/, '');
  const alias = STORED_AS.find(([stored]) => `${path}/`.startsWith(`${stored}/`));
  if (alias) path = alias[1] + path.slice(alias[0].length);
  const parts = path.split('/');
  const group = parts[0].includes('.') ? parts.splice(0, 1)[0] : '';
  return parts[0] ? objectName(group, parts[0], parts.slice(1)) : undefined;
}

function objectName(group: string, resource: string, path: string[]): string {
  const type = BUILT_IN_GROUP.test(group) ? resource : `${resource}.${group}`;
  return `${type} ${path.filter(Boolean).join('/')}`.trimEnd();
}
