import { INCIDENT_KINDS } from '../../catalogue/kinds';
import { apiserverStall } from './apiserverStall';
import { authFailure } from './authFailure';
import { etcdError } from './etcdError';
import { etcdSlow } from './etcdSlow';
import { evictionBlocked } from './evictionBlocked';
import { exits } from './exits';
import { largeList } from './largeList';
import { messageBursts } from './messageBursts';
import { overload } from './overload';
import { podFailed } from './podFailed';
import { requestFailed } from './requestFailed';
import { requestTimeout } from './requestTimeout';
import { restart } from './restart';
import type { Rule } from './rule';
import { slowRequest } from './slowRequest';
import { throttling } from './throttling';
import { webhookFailed } from './webhookFailed';
import { webhookSlow } from './webhookSlow';

const OWN_RULES = [
  apiserverStall,
  authFailure,
  etcdError,
  etcdSlow,
  evictionBlocked,
  exits,
  largeList,
  overload,
  podFailed,
  requestFailed,
  requestTimeout,
  restart,
  slowRequest,
  throttling,
  webhookFailed,
  webhookSlow,
];

/** A kind without a rule of its own gets `messageBursts`. The order has no meaning. */
export const RULES: readonly Rule[] = [
  ...OWN_RULES,
  ...INCIDENT_KINDS.filter((kind) => !OWN_RULES.some((rule) => rule.kinds.includes(kind))).map(messageBursts),
];
