// The messages of `etcd-slow` about a read of 5 MB or more. They are a list's fault if the size explains the time.
import type { MessageDefinition } from '../message';
import { zap } from '../samples';

const TOOK = String.raw`(?<took>[\d.]+[\w.µ]*)`;
const KEY = String.raw`key:\\?"(?<key>/[\w./-]{1,300})`;
const SIZE = String.raw`(?<size>\d{8,12}|[5-9]\d{6})\b`;
const RESULT = String.raw`range_response_count:(?<count>\d+) size:${SIZE}`;
/** An export may have sorted the fields. */
const anywhere = (pattern: string): string => `(?=.{0,1000}?${pattern})`;

const LARGE_RANGE = {
  title: 'etcd read a large range',
  harm: 'brief',
  meaning: 'etcd read many megabytes for one list. The line gives the key, which names the resource, and the size.',
  harmless: 'Now and then, as when an apiserver or a controller starts.',
} as const;
const REQUEST = 'key:"/registry/pods/" range_end:"/registry/pods0" ';

export const ETCD_RANGES: MessageDefinition[] = [
  {
    ...LARGE_RANGE,
    id: 'etcd-large-range',
    pattern: new RegExp(`apply request took too long"${anywhere(` took="${TOOK}`)}.{0,200}?${KEY}.{0,400}?${RESULT}`),
    overrides: ['etcd-apply-slow'],
    sample: zap('warn', 'etcdserver/util.go', 'apply request took too long', {
      took: '730ms',
      request: REQUEST,
      response: 'range_response_count:9000 size:81000000',
    }),
  },
  {
    ...LARGE_RANGE,
    id: 'etcd-large-range-text',
    pattern: new RegExp(String.raw`read-only range request "${KEY}.{0,400}?${RESULT}" took too long \(${TOOK}`),
    overrides: ['etcd-apply-slow'],
    sample: `2020-03-12 09:15:02.123456 W | etcdserver: read-only range request ${JSON.stringify(REQUEST)} with result "range_response_count:9000 size:81000000" took too long (730ms) to execute`,
  },
  {
    ...LARGE_RANGE,
    id: 'etcd-large-range-stats',
    pattern: new RegExp(
      String.raw`request stats"${anywhere(`time spent"?="${TOOK}`)}${anywhere(KEY)}.{0,1000}?response count"?="?(?<count>\d+).{0,30}?response size"?="?${SIZE}`,
    ),
    overrides: ['etcd-request-stats'],
    atInfo: 'never',
    sample: zap('warn', 'v3rpc/interceptor.go', 'request stats', {
      'time spent': '730ms',
      'response count': 9000,
      'response size': 81000000,
      'request content': REQUEST,
    }),
  },
];
