import { INCIDENT_KINDS } from '../../catalogue/kinds';
import { etcdError } from './etcdError';
import { etcdSlow } from './etcdSlow';
import { evictionBlocked } from './evictionBlocked';
import { exits } from './exits';
import { messageBursts } from './messageBursts';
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
  etcdError,
  etcdSlow,
  evictionBlocked,
  exits,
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
