// What the logs show of the webhooks that authenticate and authorize requests.
import type { Program } from '../../catalogue/kind';
import { agreedValue, groupBy, memoized } from '../../util/collections';
import type { LogEvent } from '../incident';
import type { Evidence } from './evidence';

export type AuthStep = 'authentication' | 'authorization';

interface AuthWebhook {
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

export type AuthWebhooks = (step: AuthStep, program: Program) => AuthWebhook;

/** A kubelet or an aggregated API asks the apiserver instead, so only a program's own file is searched. */
export function authWebhooksIn({ events }: Evidence): AuthWebhooks {
  const byFile = (all: LogEvent[]): Map<number, LogEvent[]> => groupBy(all, ({ program }) => program.file);
  const ofStep = memoized((step: AuthStep) => {
    const failures = byFile(events('auth-failure').filter((event) => failedStepOf(event) === step));
    const flags = byFile(events('auth-webhook-file').filter(({ match }) => match.values.step === step));
    return memoized((file: number) => ({
      address: agreedValue(failures.get(file)?.flatMap(({ match }) => match.error?.target ?? []) ?? []),
      file: agreedValue(flags.get(file)?.map(({ match }) => match.values.file) ?? []),
    }));
  });
  return (step, { file }) => ofStep(step)(file);
}
