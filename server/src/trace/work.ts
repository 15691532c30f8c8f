import { TextMemo } from '../util/textMemo';
import type { Culprit } from './culprit';
import type { Span, Step } from './trace';

export interface Work {
  culprit: Culprit;
  /** What the step or span measures, as a sentence. */
  description: string;
}

type Rule = [name: RegExp, culprit: Culprit, description: string, within?: RegExp];

const STEPS: Rule[] = [
  [
    /^Txn call|^Transaction committed/,
    'etcd',
    'One write to etcd and its reply, including the network and the disk sync.',
  ],
  [/^Get call/, 'etcd', 'One read from etcd and its reply.'],
  [/^initial value restored/, 'read', 'Reading the current object from etcd before changing it.'],
  [
    /^Retry value restored/,
    'read',
    'Somebody else changed the object first, so it was read again for another attempt.',
  ],
  [/^About to Encode/, 'unknown', 'Patching, validation and all admission, webhooks included. It is not time in etcd.'],
  [/^Transaction prepared/, 'unknown', 'Preparing the write. Up to 1.24 this includes admission webhooks.'],
  [/^Transform(?:To|From)Storage/, 'encryption', 'Encrypting or decrypting the object, which may call a KMS plugin.'],
  [/^DEK decryption/, 'encryption', 'The call to the KMS plugin.'],
  [/^(?:Encode|[dD]ecode) (?:succ|fail|fini)/, 'apiserver', 'Converting the object to or from its stored form.'],
  [/^Request completed/, 'webhook', 'The call to the webhook, until its reply arrived.', /webhook$/],
  [/^Patch applied/, 'apiserver', "Applying the webhook's patch."],
  [
    /^About to write a response/,
    'read',
    'Despite its name, the read from storage that came before the response.',
    /^Get/,
  ],
  [
    /^About to write a response/,
    'unknown',
    'Everything up to the response, such as deleting each item of a collection.',
  ],
  [
    /^Listing from storage done/,
    'read',
    'Listing the objects, from etcd or the watch cache. Large lists are slow by size.',
  ],
  [/^Writing http response|^Transformed response/, 'response', 'Encoding the response and sending it to the client.'],
  [/^About to start writing response/, 'response', 'Encoding the response.'],
  [/^Write call/, 'response', 'Sending the response. It goes only as fast as the client reads.'],
  [/^limitedReadBody/, 'upload', 'Receiving the request body from the client.'],
  [
    /^About to convert to|^Recorded the audit|^Decoded delete/,
    'upload',
    'Reading the options and, up to 1.24, the body.',
  ],
  [/^Conversion done/, 'apiserver', 'Decoding the request body. No webhook is involved.'],
  [/^About to store object/, 'unknown', 'Setting up the write. Up to 1.17 this includes mutating webhooks.'],
  [
    /^Object (?:stored in|deleted from) database|^Write to database/,
    'unknown',
    'Admission and storage together. It overlaps nested spans, and alone it blames neither.',
  ],
  [/^About to apply patch/, 'unknown', 'Loading the object; on a retry, all of the attempt before.'],
  [/^About to check admission/, 'apiserver', 'Applying the patch. Admission comes after this step.'],
  [/^Ready|^watchCache/, 'cache', 'Waiting for the watch cache to be ready, unlocked or fresh enough.'],
  [
    /^Listed items from cache|^Resized result|^Filtered items/,
    'cache',
    'Copying and filtering objects from the watch cache.',
  ],
  [/^Objects listed/, 'unknown', "The client's list request, including its own rate limit and the network."],
  [
    /^About to (?:Get|List|process|delete|fetch)|^Self-link|^SyncWith/,
    'apiserver',
    'Bookkeeping, slow only when the process is short of CPU.',
  ],
];

const SPANS: Rule[] = [
  [
    /^Call (?:mutating|validating) webhook/,
    'webhook',
    'A call to an admission webhook. Without a "Request completed" step, it did not succeed.',
  ],
  [/^Call conversion webhook/, 'webhook', "A call to a custom resource's conversion webhook."],
  [
    /^(?:List|GetToList)\S* etcd3/,
    'read',
    'Listing from etcd, with decryption and decoding. Large lists are slow by size.',
  ],
  [/^(?:cacher\.Get$|Get etcd3)/, 'read', 'Reading one object, usually from etcd.'],
  [
    /^GuaranteedUpdate etcd3/,
    'unknown',
    'An update from read to write. Admission runs inside it, so its name does not blame etcd.',
  ],
  [/^Create etcd3/, 'unknown', 'Encoding, encrypting and writing a new object. Its steps say which was slow.'],
  [/^cacher[ .]/, 'unknown', 'Serving from the watch cache, or passing the request on to etcd.'],
  [/^SerializeObject/, 'response', 'Encoding the response and sending it to the client.'],
  [/^Transform(?:To|From)Storage/, 'encryption', 'Encrypting or decrypting the object.'],
  [/^Reflector/, 'unknown', 'A client filling its cache with a list from the apiserver.'],
  [/^DeltaFIFO/, 'unknown', "A controller's own event handlers, which held up its queue."],
];

const LEASE_GRANT: Work = {
  culprit: 'etcd',
  description: 'Mostly asking etcd for a lease, as objects with a time to live need one.',
};

// Names are few and repeat, and the rules are many.
const MAX_REMEMBERED = 500;
const remembered = { step: new TextMemo<KnownWork[]>(MAX_REMEMBERED), span: new TextMemo<KnownWork[]>(MAX_REMEMBERED) };

interface KnownWork extends Work {
  within: RegExp | undefined;
}

/** What an item of `parent` measures. Undefined for a name that is not known. */
export function workOf(item: Step | Span, parent?: Span): Work | undefined {
  if (item.type === 'step' && parent && grantsLease(item, parent)) return LEASE_GRANT;
  const memo = item.type === 'step' ? remembered.step : remembered.span;
  const works = memo.recall(item.name, () => worksNamed(item));
  for (const work of works) if (!work.within || !parent?.name || work.within.test(parent.name)) return work;
  return undefined;
}

function worksNamed({ type, name }: Step | Span): KnownWork[] {
  const rules = (type === 'step' ? STEPS : SPANS).filter(([pattern]) => pattern.test(name));
  return rules.map(([, culprit, description, within]) => ({ culprit, description, within }));
}

function grantsLease(step: Step, parent: Span): boolean {
  if (!step.name.startsWith('Trans')) return false;
  if (step.name.startsWith('TransformToStorage')) return parent.fields.includes('.Event,');
  // From 1.25, where the span has a key, admission and encoding have steps of their own before this one.
  return step.name === 'Transaction prepared' && parent.fields.includes('key:');
}
