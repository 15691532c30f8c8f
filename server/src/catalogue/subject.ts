// Finds the thing that a message is about, in its structured fields or its text.
import { capitalize } from '../util/wording';

/** The thing that an incident is about. A pod or workload is `namespace/name`; an object is `Kind namespace/name`. */
export interface Subject {
  type: 'pod' | 'workload' | 'object' | 'node' | 'webhook' | 'client' | 'etcd-member' | 'api' | 'address' | 'process';
  name: string;
}

type Values = Readonly<Record<string, string | undefined>>;

const NAME = String.raw`[a-z\d][\w.:-]{0,252}`;
const PAIR = /(?<= )([\w.-]{1,40})="([\w./:-]{1,320})"/g;
const PATH = new RegExp(`^${NAME}/${NAME}$`);
/** Keys whose value is the `namespace/name` of an object of that kind. */
const OBJECT_KEY =
  /^(?:deployment|replicaset|statefulset|daemonset|job|cronjob|service|ingress|secret|configmap|certificate|pvc|claim|hpa|object|key)$/i;
/** The kubelet writes `name_namespace(uid)`. */
const POD_WITH_UID = /(?<![\w.-])(?<pod>[a-z\d][a-z\d.-]{0,252})_(?<namespace>[a-z\d-]{1,63})\([\da-f-]{32,36}\)/;
const POD_IN_TEXT = new RegExp(String.raw`\b[pP]od (?:"(?<pod>${NAME}(?:/${NAME})?)"|(?<path>${NAME}/[a-z\d.-]+))`);

/** `text` is a record's match text. What the pattern's groups name comes first, then the fields, then the prose. */
export function subjectIn(text: string, values: Values): Subject | undefined {
  const named = subjectOf(values);
  if (named) return named;
  const fields: Record<string, string> = Object.create(null) as Record<string, string>;
  for (const [, key, value] of text.matchAll(PAIR)) fields[key] ??= value;
  const inText = (POD_WITH_UID.exec(text) ?? POD_IN_TEXT.exec(text))?.groups;
  return (
    objectInFields(fields) ??
    subjectOf({ pod: inText?.pod ?? inText?.path, namespace: inText?.namespace }) ??
    subjectOf({ node: fields.node ?? fields.nodeName })
  );
}

function subjectOf({ pod, node, kind, name, namespace }: Values): Subject | undefined {
  if (pod) return { type: 'pod', name: pathOf(namespace, pod) };
  if (node) return { type: 'node', name: node };
  if (!name) return undefined;
  const path = pathOf(namespace, name);
  if (kind === 'Pod' || kind === 'Node') return { type: kind === 'Pod' ? 'pod' : 'node', name: path };
  return { type: 'object', name: kind && !kind.includes('.') ? `${capitalize(kind)} ${path}` : path };
}

function objectInFields(fields: Values): Subject | undefined {
  const { name, namespace, object, kind, pod } = fields;
  const reconciled = fields.controllerKind ?? fields.controller;
  if (reconciled && (name ?? fields.request))
    return subjectOf({ kind: reconciled, name: name ?? fields.request, namespace });
  if (object && kind) return subjectOf({ kind, name: object });
  if (pod) return subjectOf({ pod, namespace });
  if (fields.resource_name)
    return subjectOf({ kind: fields.resource_kind, name: fields.resource_name, namespace: fields.resource_namespace });
  if (name && namespace) return subjectOf({ kind, name, namespace });
  // controller-runtime uses the object's kind as the key.
  const key = Object.keys(fields).find(
    (key) => (OBJECT_KEY.test(key) || /^[A-Z][a-z]/.test(key)) && PATH.test(fields[key] ?? ''),
  );
  return key ? subjectOf({ kind: /^(?:object|key)$/.test(key) ? kind : key, name: fields[key] }) : undefined;
}

function pathOf(namespace: string | undefined, name: string): string {
  return namespace && !name.includes('/') ? `${namespace}/${name}` : name;
}

/** The namespace and the name of a pod, workload or object. */
export function partsOf({ name }: Subject): { namespace: string | undefined; name: string } {
  const path = name.slice(name.indexOf(' ') + 1).split('/');
  return { namespace: path.length > 1 ? path[0] : undefined, name: path[path.length - 1] };
}

/** Kubernetes makes up name suffixes from these characters. */
const GENERATED = '[bcdfghjklmnpqrstvwxz2456789]';
const POD_SUFFIX = new RegExp(String.raw`(?:-(?:${GENERATED}{5,10}|\d{8,10}))?-${GENERATED}{5}$|-\d{1,4}$`);

/** A pod's name without what its controller added: `shop/web` for `shop/web-7d9c5b-x2k8p` and for `shop/web-0`. */
export function workloadOf(pod: string): string {
  return pod.replace(POD_SUFFIX, '');
}

const LABELS: Partial<Record<Subject['type'], string>> = {
  pod: 'Pod ',
  workload: 'Workload ',
  node: 'Node ',
  webhook: 'Webhook ',
  'etcd-member': 'etcd member ',
};

/** A subject as the start of a title: `Pod shop/web`. */
export function labelOf({ type, name }: Subject): string {
  return (LABELS[type] ?? '') + name;
}
