// How much a list asked for, and how much it got.
import type { Span, Step } from '../trace/trace';
import { traceField } from '../trace/traceFields';
import { sharedCopy } from '../util/sharedCopy';
import type { RequestFacts } from './observations';

type ListFacts = Pick<RequestFacts, 'limit' | 'hasSelector' | 'listed' | 'address'>;

export function listFactsOfUrl(url: string): ListFacts {
  const query = new URLSearchParams(url.split('?').at(1));
  const isLimited = Number(query.get('limit')) > 0;
  return {
    limit: !isLimited ? 'missing' : query.get('resourceVersion') === '0' ? 'ignored' : 'set',
    hasSelector: Boolean(query.get('labelSelector') || query.get('fieldSelector')),
  };
}

/** A trace has no query. It gives the limit only if the list went to etcd, and the count only if writing was slow. */
export function listFactsOfTrace(root: Span): ListFacts {
  const [limit, count] = [fieldWithin(root, 'limit'), fieldWithin(root, 'count')];
  return {
    limit: limit === undefined ? undefined : limit === '0' ? 'missing' : 'set',
    address: sharedCopy(traceField(root, 'client')) || undefined,
    listed: Number(count) || undefined,
  };
}

function fieldWithin(item: Span | Step, key: string): string | undefined {
  const inner = item.type === 'span' ? item.items : [];
  return traceField(item, key) || inner.map((each) => fieldWithin(each, key)).find(Boolean);
}
