// What the logs show of the webhooks that authenticate and authorize requests.
import type { Program } from '../../catalogue/kind';
import { agreedValue } from '../../util/collections';
import type { LogEvent } from '../incident';
import type { Evidence } from './evidence';

export type AuthStep = 'authentication' | 'authorization';

export interface AuthWebhook {
  /** From any failed call to it. */
  address: string | undefined;
  /** From the apiserver's flags. */
  file: string | undefined;
}

/** The step whose webhook failed, if the event reports such a failure. */
export function failedStepOf({ match }: LogEvent): AuthStep | undefined {
  const { caller } = match.values;
  return caller === undefined ? undefined : caller === 'authorizer' ? 'authorization' : 'authentication';
}

/** A kubelet or an aggregated API asks the apiserver instead, so only the log of `program` is searched. */
export function authWebhookOf(step: AuthStep, { file }: Program, { events }: Evidence): AuthWebhook {
  const failures = events('auth-failure').filter(
    (event) => event.program.file === file && failedStepOf(event) === step,
  );
  const flags = events('auth-webhook-file').filter(({ match }) => match.values.step === step);
  return {
    address: agreedValue(failures.flatMap(({ match }) => match.error?.target ?? [])),
    file: agreedValue(flags.filter((flag) => flag.program.file === file).map(({ match }) => match.values.file)),
  };
}
