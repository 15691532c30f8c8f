import type { BurstDescription } from '../../catalogue/kind';
import { hasTag } from '../../catalogue/message';
import { objectOfUrl } from '../../observe/caller';
import { agreedValue, groupBy } from '../../util/collections';
import { IntervalIndex, spanOf } from '../../util/intervals';
import { howOften, listOf } from '../../util/wording';
import type { Draft } from '../draft';
import { authWebhookOf, failedStepOf, type AuthStep } from '../evidence/authWebhooks';
import type { Evidence } from '../evidence/evidence';
import { factOf } from '../evidence/requests';
import type { Finding, LogEvent, Request } from '../incident';
import { burstIncident, burstsOfKind, mostTelling } from './messageBursts';
import { Strength, type Rule } from './rule';

/** A failed call to the webhook, the request's own error and its answer come within this of each other. */
const SAME_REQUEST_MS = 50;
/** A 401 is logged this soon after its reason. A wider range would take in other clients' requests. */
const ANSWER = { from: -1, to: 5 };

/** Bursts of messages, joined with the requests that were refused: only those name the client. */
export const authFailure: Rule = {
  kinds: ['auth-failure'],
  phase: 'named',
  detect(evidence) {
    const events = evidence.events('auth-failure');
    const failures = events.filter(failedStepOf);
    const answers = new IntervalIndex(
      (events.length > 0 ? evidence.requests : [])
        .filter(({ status }) => status === 401 || status === 500)
        .map((request) => ({ start: request.end, end: request.end, request })),
    );
    const answersTo = (some: LogEvent[], from: number, to: number): Request[][] =>
      some.map(({ start }) => answers.touching(start + from, start + to).map(({ request }) => request));
    const errors = new IntervalIndex([...events.filter(isRefusal), ...evidence.events('other-error')]);
    const twinsOf = (some: LogEvent[]): LogEvent[] => [...new Set(some.flatMap((each) => twinsIn(errors, each)))];
    const failedFor = (some: LogEvent[]): Request[] => [...new Set(answersTo(some, -1, SAME_REQUEST_MS).flat())];
    const twins = new Set(twinsOf(failures));
    return {
      claims: [{ strength: Strength.measured, items: [...twins, ...failedFor(failures)] }],
      incidents: () =>
        burstsOfKind(
          'auth-failure',
          events.filter((event) => !twins.has(event)),
        ).flatMap((burst): Draft[] => {
          const step = failedStepOf(burst[0]);
          if (step)
            return burstIncident('auth-failure', burst, webhookFailure(step, burst, evidence)).map((draft) => ({
              ...draft,
              start: spanOf([draft, ...failedFor(burst)]).start,
              events: [...burst, ...twinsOf(burst)],
              requests: failedFor(burst),
            }));
          if (!isRefusal(burst[0])) return burstIncident('auth-failure', burst);
          const refused = answersTo(burst, ANSWER.from, ANSWER.to).flatMap(ofOneClient);
          return burstIncident('auth-failure', burst).map((draft) => withClients(draft, [...new Set(refused)]));
        }),
    };
  },
};

function isRefusal({ match }: LogEvent): boolean {
  return hasTag(match.entry, 'answers-401');
}

/** The errors that repeat a failed call to the webhook, as the request's own. */
function twinsIn(errors: IntervalIndex<LogEvent>, { start, writer, match: { error } }: LogEvent): LogEvent[] {
  return errors
    .touching(start, start + SAME_REQUEST_MS)
    .filter((other) => other.writer === writer && error !== undefined)
    .filter(({ match }) =>
      error?.target ? match.error?.target === error.target : match.error?.reason.includes(error?.reason ?? ''),
    );
}

function webhookFailure(step: AuthStep, burst: LogEvent[], evidence: Evidence): BurstDescription<LogEvent> {
  const best = mostTelling(burst);
  const { target, reason = '' } = best.match.error ?? {};
  const { address = target, file } = authWebhookOf(step, best.source, evidence);
  const place = address && !reason.includes(address) ? ` at ${address}` : !address && file ? ` in ${file}` : '';
  return {
    title: `The ${step} webhook${place} failed${reason && `: ${reason}`}${howOften(burst)}`,
    why: `The webhook, and not the clients' ${step === 'authentication' ? 'credentials' : 'roles'}: the call to it failed, so those were never judged.`,
    subject: address ? { type: 'address', name: address } : undefined,
    values: { target: address, webhookFile: file },
  };
}

/** Where two clients got 401 at one moment, the log does not show whose reason is whose. */
function ofOneClient(answered: Request[]): Request[] {
  const refused = answered.filter(({ status }) => status === 401);
  return new Set(refused.map(whoSent)).size === 1 ? refused : [];
}

function whoSent(request: Request): string {
  const [{ client }, address] = [request.caller, factOf(request, 'address')];
  return address && address !== client ? `${client} at ${address}` : client;
}

/** A kubelet's requests for its own Node or lease name its node. */
function nodeOf({ caller }: Request): string[] {
  const { resource, namespace, name = '' } = objectOfUrl(caller.object) ?? {};
  return caller.client === 'kubelet' && name && (resource === 'nodes' || namespace === 'kube-node-lease') ? [name] : [];
}

function withClients(draft: Draft, requests: Request[]): Draft {
  const findings = certificateFinding(draft.events);
  if (requests.length === 0) return { ...draft, findings };
  const senders = [...groupBy(requests, whoSent)].map(([who, own]) => ({
    who,
    node: agreedValue(own.flatMap(nodeOf)),
  }));
  const client = agreedValue(requests.map(({ caller }) => caller.client));
  const who = listOf(senders.map(({ who, node }) => (node ? `${who} (node ${node})` : who)));
  const { match } = mostTelling(draft.events);
  const what = match.values.problem ? 'client certificate' : 'credentials';
  return {
    ...draft,
    title: `The apiserver rejected the ${what} of ${who}: ${match.values.problem ?? match.error?.reason}${howOften(draft.events)}`,
    why: `${who}: the error names no client, but each one was followed within ${ANSWER.to} ms by a 401 to that sender.`,
    subject: client ? { type: 'client', name: client } : draft.subject,
    values: { node: agreedValue(senders.map(({ node }) => node)) },
    findings,
    requests,
  };
}

function certificateFinding(events: readonly LogEvent[]): Finding[] {
  const certificates = [...groupBy(events, ({ match }) => match.values.serial).values()].map(([first]) => first);
  return certificates.slice(0, 3).flatMap((ref): Finding[] => {
    const { serial, expiry } = ref.match.values;
    if (!serial) return [];
    // The apiserver prints the serial number in decimal, and openssl in hexadecimal.
    const text = `The certificate has the serial number 0x${BigInt(serial).toString(16).toUpperCase()}${expiry ? ` and expired at ${expiry}` : ''}.`;
    return [{ code: 'certificate', text, ref }];
  });
}
