import type { BurstDescription } from '../../catalogue/kind';
import { hasTag } from '../../catalogue/message';
import { objectOfUrl } from '../../observe/caller';
import { agreedValue, groupBy } from '../../util/collections';
import { IntervalIndex, spanOf } from '../../util/intervals';
import { howOften, listOf, plural } from '../../util/wording';
import type { Draft } from '../draft';
import { authWebhooksIn, failedStepOf, type AuthStep, type AuthWebhooks } from '../evidence/authWebhooks';
import { lastBefore } from '../evidence/lifecycle';
import { factOf } from '../evidence/requests';
import type { Finding, LogEvent, Request } from '../incident';
import { burstIncident, burstsOfKind, mostTelling } from './messageBursts';
import { Strength, type Rule } from './rule';

/** A failed call to the webhook, the request's own error and its answer come within this of each other. */
const SAME_REQUEST_MS = 50;
/** A 401 is logged this soon after its reason. Audit events round their times, so it may seem a little early. */
const ANSWER = { earlyMs: 0.5, lateMs: 5 };

/** Bursts of messages, joined with the requests that were refused: only those name the client. */
export const authFailure: Rule = {
  kinds: ['auth-failure'],
  phase: 'named',
  detect(evidence) {
    const events = evidence.events('auth-failure');
    const answers = events.length > 0 ? evidence.requests.filter(({ status }) => status === 401 || status === 500) : [];
    const ends = new IntervalIndex(answers.map((request) => ({ start: request.end, end: request.end, request })));
    const refusals = events.filter(isRefusal);
    const errors = new IntervalIndex(events.some(failedStepOf) ? refusals.concat(evidence.events('other-error')) : []);
    const aftermathOf = (failures: LogEvent[]): { twins: LogEvent[]; failed: Request[] } => {
      const failed = failures.flatMap(({ start }) => ends.touching(start - ANSWER.earlyMs, start + SAME_REQUEST_MS));
      return {
        twins: [...new Set(failures.flatMap((failure) => twinsIn(errors, failure)))],
        failed: [...new Set(failed.map(({ request }) => request))],
      };
    };
    const refused = answersByReason(answers, refusals);
    const webhookOf = authWebhooksIn(evidence);
    const incidentsOf = (burst: LogEvent[]): Draft[] => {
      const step = failedStepOf(burst[0]);
      if (!step) return burstIncident('auth-failure', burst).map((draft) => withClients(draft, refused));
      const { twins, failed } = aftermathOf(burst);
      return burstIncident('auth-failure', burst, webhookFailure(step, burst, webhookOf)).map((draft) => ({
        ...draft,
        start: spanOf([draft, ...failed]).start,
        events: [...burst, ...twins],
        requests: failed,
      }));
    };
    const all = aftermathOf(events.filter(failedStepOf));
    const twins = new Set(all.twins);
    return {
      claims: [{ strength: Strength.measured, items: [...twins, ...all.failed] }],
      incidents: () =>
        burstsOfKind(
          'auth-failure',
          events.filter((event) => !twins.has(event)),
        ).flatMap(incidentsOf),
    };
  },
};

/** Gives each 401 to the last error before it. `reasons` are in time order. */
function answersByReason(answers: Request[], reasons: LogEvent[]): Map<LogEvent | undefined, Request[]> {
  return groupBy(
    answers.filter(({ status }) => status === 401),
    ({ end }) => {
      const reason = lastBefore(reasons, end + ANSWER.earlyMs);
      return reason && end - reason.start <= ANSWER.lateMs ? reason : undefined;
    },
  );
}

function isRefusal({ match }: LogEvent): boolean {
  return hasTag(match.entry, 'answers-401');
}

/** The errors that repeat a failed call to the webhook, as the request's own. */
function twinsIn(errors: IntervalIndex<LogEvent>, { start, writer, match: { error } }: LogEvent): LogEvent[] {
  if (!error) return [];
  return errors
    .touching(start, start + SAME_REQUEST_MS)
    .filter((other) => other.writer === writer)
    .filter(({ match }) =>
      error.target ? match.error?.target === error.target : match.error?.reason.includes(error.reason),
    );
}

function webhookFailure(step: AuthStep, burst: LogEvent[], webhookOf: AuthWebhooks): BurstDescription<LogEvent> {
  const best = mostTelling(burst);
  const { target, reason = '' } = best.match.error ?? {};
  const { address = target, file } = webhookOf(step, best.program);
  const place = address && !reason.includes(address) ? ` at ${address}` : !address && file ? ` in ${file}` : '';
  return {
    title: `The ${step} webhook${place} failed${reason && `: ${reason}`}${howOften(burst)}`,
    why: `The webhook, and not the clients' ${step === 'authentication' ? 'credentials' : 'roles'}: the call to it failed, so those were never judged.`,
    subject: address ? { type: 'address', name: address } : undefined,
    values: { target: address, webhookFile: file },
  };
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

function withClients(draft: Draft, refused: ReturnType<typeof answersByReason>): Draft {
  // Where two clients got 401 at one moment, the log does not show whose reason is whose.
  const paired = draft.events
    .map((event) => refused.get(event) ?? [])
    .filter((own) => new Set(own.map(whoSent)).size === 1);
  const requests = paired.flat();
  const findings = certificateFinding(draft.events);
  if (paired.length < draft.events.length / 2) return { ...draft, findings };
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
    why: `${who}: the error names no client, but a 401 to that sender followed within ${ANSWER.lateMs} ms, for ${paired.length} of ${plural(draft.events.length, 'error')}.`,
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
