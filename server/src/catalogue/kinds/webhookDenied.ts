import { plural } from '../../util/wording';
import { WARNING_EVENTS, WEBHOOK_CONFIGURATIONS } from '../checks';
import { defineKind, subjectInGroup } from '../kind';
import { hasTag } from '../message';
import { klog } from '../samples';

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
  describeBurst(events, subject) {
    // A client's quote of a denial is counted only where the apiserver's own report is missing.
    const own = events.filter((event) => hasTag(event.match.entry, 'once-per-request'));
    const denials = own.length > 0 ? own : events;
    return {
      title: `Webhook ${subject?.name} denied ${plural(denials.length, 'request')}`,
      // A denial is the webhook doing its job, so it is no outage.
      severity: 'info',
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
      ignoredAtInfo: true,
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
      harm: 'brief',
      meaning: 'The webhook is working and said no. Its reason follows.',
      harmless: 'When the policy is meant to refuse this object.',
      checks: [WEBHOOK_CONFIGURATIONS, WARNING_EVENTS],
      sample: klog('E', 'sync.go', 'admission webhook "gate.shop.test" denied the request: no owner label'),
    },
  ],
});
