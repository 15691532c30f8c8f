import { groupBy, maxBy } from '../../util/collections';
import { spanOf } from '../../util/intervals';
import { plural } from '../../util/wording';
import { WARNING_EVENTS, WEBHOOK_CONFIGURATIONS } from '../checks';
import { defineKind, subjectInGroup, type EventFacts } from '../kind';
import { hasTag } from '../message';
import { klog } from '../samples';
import { labelOf } from '../subject';

const STUCK_MS = 120_000;

export default defineKind({
  id: 'webhook-denied',
  label: 'webhook denial',
  summary: 'A working webhook rejected a request.',
  meaning: 'A working webhook refused requests by its policy.',
  harmless: 'When the policy is meant to refuse them.',
  causes: [
    'The object breaks a rule.',
    'A rule changed, and a controller keeps retrying an object that was allowed before.',
  ],
  checks: [WARNING_EVENTS, WEBHOOK_CONFIGURATIONS],
  cannotProve: 'The log cannot say whether the policy or the object is wrong.',

  phrase: ({ count }) => plural(count, 'webhook denial'),
  phraseWithSubject: ({ count }, name) => `${plural(count, 'denial')} by webhook ${name}`,
  subject: subjectInGroup('webhook'),
  readsError: true,
  describeBurst(events, { subject }) {
    // A client's quote of a denial is counted only where the apiserver's own report is missing.
    const own = events.filter((event) => hasTag(event.match.entry, 'once-per-request'));
    const denials = own.length > 0 ? own : events;
    const stuck = stuckObject(events);
    return {
      title: `Webhook ${subject?.name} denied ${plural(denials.length, 'request')}${stuck ? ` for ${stuck}` : ''}`,
      // A denial is the webhook doing its job, so it is no outage.
      severity: stuck ? 'warning' : 'info',
      count: denials.length,
      weight: denials.length / 10,
      best: denials[0],
    };
  },

  messages: [
    {
      id: 'webhook-rejected',
      title: 'A webhook denied a request',
      pattern: /rejected by webhook "(?<webhook>[^"]+)"/,
      harm: 'brief',
      tags: ['once-per-request'],
      meaning: 'The webhook is working and said no. Its reason is in the Message field.',
      harmless: 'When the policy is meant to refuse this object.',
      checks: [WEBHOOK_CONFIGURATIONS, WARNING_EVENTS],
      sample: klog('W', 'dispatcher.go', 'rejected by webhook "gate.shop.test": &errors.StatusError{}'),
    },
    {
      id: 'webhook-denied',
      title: 'A webhook denied the request',
      pattern: /admission webhook "(?<webhook>[^"]+)" denied the request/,
      quotable: 'webhook',
      atInfo: 'always',
      harm: 'brief',
      meaning: 'The webhook is working and said no. Its reason follows.',
      harmless: 'When the policy is meant to refuse this object.',
      checks: [WEBHOOK_CONFIGURATIONS, WARNING_EVENTS],
      sample: klog('E', 'sync.go', 'admission webhook "gate.shop.test" denied the request: no owner label'),
    },
  ],
});

/** The object on which a controller is denied again and again, and the webhook's reason. */
function stuckObject(events: EventFacts[]): string | undefined {
  const quotes = events.filter(({ match }) => match.subject && !hasTag(match.entry, 'once-per-request'));
  if (quotes.length === 0) return undefined;
  const most = maxBy([...groupBy(quotes, ({ match }) => match.subject?.name).values()], ({ length }) => length);
  const { start, end } = spanOf(most);
  const { subject, error } = most[0].match;
  return subject && most.length >= 3 && end - start >= STUCK_MS ? `${labelOf(subject)}: ${error?.reason}` : undefined;
}
