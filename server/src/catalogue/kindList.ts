// Written by `npm run generate` from the files in `kinds/`. Do not edit.
import apiserviceUnavailable from './kinds/apiserviceUnavailable';
import authFailure from './kinds/authFailure';
import etcdError from './kinds/etcdError';
import etcdSlow from './kinds/etcdSlow';
import leaderElection from './kinds/leaderElection';
import otherError from './kinds/otherError';
import panic from './kinds/panic';
import requestTimeout from './kinds/requestTimeout';
import restart from './kinds/restart';
import slowRequest from './kinds/slowRequest';
import slowResponse from './kinds/slowResponse';
import throttling from './kinds/throttling';
import webhookDenied from './kinds/webhookDenied';
import webhookFailed from './kinds/webhookFailed';
import webhookSlow from './kinds/webhookSlow';

export const KIND_DEFINITIONS = [
  apiserviceUnavailable,
  authFailure,
  etcdError,
  etcdSlow,
  leaderElection,
  otherError,
  panic,
  requestTimeout,
  restart,
  slowRequest,
  slowResponse,
  throttling,
  webhookDenied,
  webhookFailed,
  webhookSlow,
];
