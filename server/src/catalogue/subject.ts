// Finds the thing that a message is about, in its structured fields or its text.
import { capitalize } from '../util/wording';

/** The thing that an incident is about. A pod or workload is `namespace/name`; an object is `Kind namespace/name`. */
export interface Subject {
  type: 'pod' | 'workload' | 'object' | 'node' | 'webhook' | 'client' | 'etcd-member' | 'api' | 'address' | 'process';
  name: string;
}

type Values = Readonly<Record<string, string | undefined>>;
type Fields = ReadonlyMap<string, string>;

const NO_FIELDS: Fields = new Map();
const NAME = String.raw`[a-z\d][\w.:-]{0,252}`;
const PAIR = / ([\w.-]{1,40})="([\w./:-]{1,320})"/g;
const PATH = new RegExp(`^${NAME}/${NAME}$`);
/** Keys whose value is the `namespace/name` of an object of that kind. */
const OBJECT_KEY =
  /^(?:deployment|replicaset|statefulset|daemonset|job|cronjob|service|ingress|secret|configmap|certificate|pvc|claim|hpa|object|key)$/i;
/** The kubelet writes `name_namespace(uid)`. The pattern starts at the rare `_` and looks back, which is quicker. */
const POD_WITH_UID = /_(?<=(?<![\w.-])(?<pod>[a-z\d][a-z\d.-]{0,252})_)(?<namespace>[a-z\d-]{1,63})\([\da-f-]{32,36}\)/;
const POD_IN_TEXT = new RegExp(String.raw`\b[pP]od (?:"(?<pod>${NAME}(?:/${NAME})?)"|(?<path>${NAME}/[a-z\d.-]+))`);

/** `text` is a record's match text. What the pattern's groups name comes first, then the fields, then the prose. */
export function subjectIn(text: string, values: Values): Subject | undefined {
  const named = subjectOf(values);
  if (named) return named;
  const fields = quotedFieldsIn(text);
  return (
    objectInFields(fields) ?? podInProse(text) ?? subjectOf({ node: fields.get('node') ?? fields.get('nodeName') })
  );
}

/** The first value of each key. */
function quotedFieldsIn(text: string): Fields {
  if (!text.includes('="')) return NO_FIELDS;
  const fields = new Map<string, string>();
  for (let pair; (pair = PAIR.exec(text));) if (!fields.has(pair[1])) fields.set(pair[1], pair[2]);
  return fields;
}

function podInProse(text: string): Subject | undefined {
  const found = (POD_WITH_UID.exec(text) ?? POD_IN_TEXT.exec(text))?.groups;
  return found && subjectOf({ pod: found.pod ?? found.path, namespace: found.namespace });
}

function subjectOf({ pod, node, kind, name, namespace }: Values): Subject | undefined {
  if (pod) return { type: 'pod', name: qualified(namespace, pod) };
  if (node) return { type: 'node', name: node };
  if (!name) return undefined;
  const path = qualified(namespace, name);
  if (kind === 'Pod' || kind === 'Node') return { type: kind === 'Pod' ? 'pod' : 'node', name: path };
  return { type: 'object', name: kind && !kind.includes('.') ? `${capitalize(kind)} ${path}` : path };
}

function objectInFields(fields: Fields): Subject | undefined {
  if (fields.size === 0) return undefined;
  const [name, namespace, object, kind, pod] = ['name', 'namespace', 'object', 'kind', 'pod'].map((key) =>
    fields.get(key),
  );
  const reconciler = fields.get('controllerKind') ?? fields.get('controller');
  const reconciled = name ?? fields.get('request');
  if (reconciler && reconciled) return subjectOf({ kind: reconciler, name: reconciled, namespace });
  if (object && kind) return subjectOf({ kind, name: object });
  if (pod) return subjectOf({ pod, namespace });
  const resource = fields.get('resource_name');
  if (resource)
    return subjectOf({
      kind: fields.get('resource_kind'),
      name: resource,
      namespace: fields.get('resource_namespace'),
    });
  if (name && namespace) return subjectOf({ kind, name, namespace });
  // controller-runtime uses the object's kind as the key.
  for (const [key, value] of fields) {
    if ((OBJECT_KEY.test(key) || /^[A-Z][a-z]/.test(key)) && PATH.test(value))
      return subjectOf({ kind: key === 'object' || key === 'key' ? kind : key, name: value });
  }
  return undefined;
}

/** A logged name may have its namespace already. */
function qualified(namespace: string | undefined, name: string): string {
  return name.includes('/') ? name : pathOf({ namespace, name });
}

/** `namespace/name`, or the name alone. */
export function pathOf({ namespace, name = '' }: { namespace?: string; name?: string }): string {
  return namespace ? `${namespace}/${name}` : name;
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
