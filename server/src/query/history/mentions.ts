// The ways in which a record names a pod, a node or another object. Quotes may be escaped any number of times.
import { objectOfUrl } from '../../observe/caller';

/** One naming of an object. `start` and `end` are its offsets in the text. */
export interface Mention {
  name: string;
  namespace?: string;
  uid?: string;
  /** Only where the text says so. */
  type?: 'pod' | 'node';
  start: number;
  end: number;
}

/** A static pod has a hash for a UID. */
export const UID = String.raw`(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32})(?![\da-f])`;
const NAME = String.raw`[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?`;
const NAMESPACE = String.raw`[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?`;
const PATH = `(?<at>(?:(?<namespace>${NAMESPACE})/)?(?<name>${NAME}))`;
const QUOTE = String.raw`\\{0,7}"`;
const IS = String.raw`(?:${QUOTE})?[=:] ?(?:${QUOTE})?`;
/** Between `pod` or `node` and its name. After a colon without quotes, a sentence would go on. */
const NAMES = `(?:Name)?(?:(?:${QUOTE})?=(?:${QUOTE})?|(?:(?:${QUOTE})?: ?| )${QUOTE})`;
const ENDS = String.raw`(?![\w/-]|\.\w)`;
/** Of a longer record, only this much is read. */
const READ_CHARS = 32_768;
/** How far from a name the other fields of its object are sought. */
const FIELD_REACH = 600;

/** What kubectl takes before a slash, where it is no namespace. A namespace has no dot. */
export const KIND_WORD =
  /^(?:po|no|svc|deploy|sts|ds|rs|pvc?|cm|(?:pod|node|service|deployment|statefulset|daemonset|replicaset|job|cronjob|secret|configmap|lease|namespace|endpoint|ingresse?|persistentvolume(?:claim)?)s?|.*\..*)$/i;
/** Looks like `namespace/name`, but is a media type, a platform, a version or a port. */
const LOOK_ALIKE = /^(?:application|text|linux|windows)\/|\/(?:v\d+(?:(?:alpha|beta)\d+)?|v?\d+\.[\d.]+|tcp|udp)$/;

/** The group `at` is the part that stands for the object. Of two forms at one place, the earlier here wins. */
const FORMS: [type: Mention['type'], pattern: string][] = [
  ['pod', String.raw`(?<![\w.-])(?<at>(?<name>${NAME})_(?<namespace>${NAMESPACE}))\((?<uid>${UID})\)`],
  ['pod', `/pods/(?<at>(?<namespace>${NAMESPACE})_(?<name>${NAME}))_(?<uid>${UID})`],
  ['pod', `k8s_${NAME}_(?<at>(?<name>${NAME})_(?<namespace>${NAMESPACE}))_(?<uid>${UID})`],
  ['pod', String.raw`(?<![\w-])[pP]od${NAMES}${PATH}${ENDS}(?:${QUOTE} \(UID: ${QUOTE}(?<uid>${UID}))?`],
  ['pod', String.raw`\b[pP]od:? (?=${NAMESPACE}/)${PATH}${ENDS}`],
  ['node', String.raw`(?<![\w-])[nN]ode${NAMES}(?<at>(?<name>${NAME}))${ENDS}`],
  [undefined, String.raw`(?<=["'[]|\[[\w ./-]{1,1000} )(?=${NAMESPACE}/)${PATH}(?=\\*["'\]]| ${NAMESPACE}/)`],
];
const PATTERNS = FORMS.map(([type, pattern]) => ({ type, pattern: new RegExp(pattern, 'dg') }));

const NAME_FIELD = new RegExp(String.raw`\b[nN]ame${IS}(?<name>${NAME})${ENDS}`, 'g');
const NAMESPACE_FIELD = new RegExp(String.raw`\b[nN]amespace${IS}(${NAMESPACE})${ENDS}`);
const UID_FIELD = new RegExp(String.raw`\b(?:uid|Uid|UID)${IS}(${UID})`);
/** The kubelet's structured messages have the pod's UID in a field of its own, or in a lifecycle event. */
const POD_UID_FIELD = new RegExp(String.raw`(?:\bpod(?:UID|ID)|\{(?:${QUOTE})?ID)${IS}(${UID})`);
const OBJECT_KEY = new RegExp(String.raw`(pod|node)(?:SandboxMetadata|${IS})$`, 'i');
const API_PATH = /\/apis?\/[\w./:-]{1,800}/g;
const ETCD_KEY = new RegExp(`/registry/(?:pods|minions)/${PATH}${ENDS}`, 'dg');

/** The objects that a record's text names, in a form that leaves no doubt that it is a name. */
export function mentionsIn(whole: string): Mention[] {
  const text = whole.slice(0, READ_CHARS);
  const byEnd = new Map<number, Mention>();
  for (const mention of [...inForms(text), ...inFields(text), ...inPaths(text)])
    if (!byEnd.has(mention.end)) byEnd.set(mention.end, mention);
  const mentions = [...byEnd.values()];
  const pods = mentions.filter(({ type }) => type === 'pod');
  if (pods.length > 0 && pods.every(({ name }) => name === pods[0].name)) {
    const uid = pods.find((pod) => pod.uid)?.uid ?? POD_UID_FIELD.exec(text)?.[1];
    const namespace = pods.find((pod) => pod.namespace)?.namespace ?? NAMESPACE_FIELD.exec(text)?.[1];
    for (const pod of pods) [pod.uid, pod.namespace] = [pod.uid ?? uid, pod.namespace ?? namespace];
  }
  return mentions;
}

function* inForms(text: string): Generator<Mention> {
  for (const { type, pattern } of PATTERNS) {
    for (const match of text.matchAll(pattern)) if (!LOOK_ALIKE.test(match[0])) yield mentionOf(match, type);
  }
}

function mentionOf({ groups = {}, indices }: RegExpExecArray, type: Mention['type']): Mention {
  const { name, namespace, uid } = groups;
  const [start, end] = indices?.groups?.at ?? [0, 0];
  return { name, namespace: KIND_WORD.test(namespace ?? '') ? undefined : namespace, uid, type, start, end };
}

/** A `name` field with a namespace or a UID beside it, as in JSON, in a Go struct, or among klog's pairs. */
function* inFields(text: string): Generator<Mention> {
  for (const { 0: field, 1: name, index } of text.matchAll(NAME_FIELD)) {
    const end = index + field.length;
    // Only the fields within the same braces are this object's.
    const [before, outside = ''] = text
      .slice(Math.max(0, index - FIELD_REACH), index)
      .split(/[{}]/)
      .reverse();
    const fields = `${before} ${text.slice(end, end + FIELD_REACH).split(/[{}]/, 1)[0]}`;
    const [namespace, uid] = [NAMESPACE_FIELD.exec(fields)?.[1], UID_FIELD.exec(fields)?.[1]];
    const type = OBJECT_KEY.exec(outside)?.[1].toLowerCase() as Mention['type'];
    if (namespace || uid || type) yield { name, namespace, uid, type, start: end - name.length, end };
  }
}

function* inPaths(text: string): Generator<Mention> {
  for (const { 0: url, index } of text.matchAll(API_PATH)) {
    const { resource, namespace, name = '', subresource } = objectOfUrl(url.replace(/[.:]+$/, '')) ?? {};
    if (!name) continue;
    const start = index + url.lastIndexOf(subresource ? `${name}/${subresource}` : name);
    const type = resource === 'pods' ? 'pod' : resource === 'nodes' ? 'node' : undefined;
    yield { name, namespace: namespace || undefined, type, start, end: start + name.length };
  }
  for (const match of text.matchAll(ETCD_KEY)) yield mentionOf(match, match.groups?.namespace ? 'pod' : 'node');
}
