// Written by `npm run generate` from the files in `kinds/`. Do not edit.
import apiMissing from './kinds/apiMissing';
import apiserverStall from './kinds/apiserverStall';
import apiserverUnreachable from './kinds/apiserverUnreachable';
import apiserviceUnavailable from './kinds/apiserviceUnavailable';
import authFailure from './kinds/authFailure';
import etcdError from './kinds/etcdError';
import etcdSlow from './kinds/etcdSlow';
import evictionBlocked from './kinds/evictionBlocked';
import largeList from './kinds/largeList';
import leaderElection from './kinds/leaderElection';
import nodeUnhealthy from './kinds/nodeUnhealthy';
import notReady from './kinds/notReady';
import otherError from './kinds/otherError';
import overload from './kinds/overload';
import panic from './kinds/panic';
import podFailed from './kinds/podFailed';
import processExit from './kinds/processExit';
import reconcileFailed from './kinds/reconcileFailed';
import requestFailed from './kinds/requestFailed';
import requestTimeout from './kinds/requestTimeout';
import restart from './kinds/restart';
import slowRequest from './kinds/slowRequest';
import slowResponse from './kinds/slowResponse';
import throttling from './kinds/throttling';
import webhookDenied from './kinds/webhookDenied';
import webhookFailed from './kinds/webhookFailed';
import webhookSlow from './kinds/webhookSlow';

export const KIND_DEFINITIONS = [
  apiMissing,
  apiserverStall,
  apiserverUnreachable,
  apiserviceUnavailable,
  authFailure,
  etcdError,
  etcdSlow,
  evictionBlocked,
  largeList,
  leaderElection,
  nodeUnhealthy,
  notReady,
  otherError,
  overload,
  panic,
  podFailed,
  processExit,
  reconcileFailed,
  requestFailed,
  requestTimeout,
  restart,
  slowRequest,
  slowResponse,
  throttling,
  webhookDenied,
  webhookFailed,
  webhookSlow,
];
