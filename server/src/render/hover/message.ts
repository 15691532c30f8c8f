import type { CatalogueEntry } from '../../catalogue/entries';
import { matchRecord, matchText, type EntryMatch } from '../../catalogue/matcher';
import { WEBHOOK_CAUSES } from '../../catalogue/webhookCauses';
import type { RoutineReason } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { webhookFailure } from '../../observe/webhookFailure';
import type { ShownRecord } from '../../query/document/logDocument';
import { harmlessSentence, ROUTINE_REASONS } from '../../query/explain/sentences';
import { truncate } from '../../util/wording';
import { code, facts, paragraph, strong, type Block, type Inline } from '../markup';

const POLICIES: Record<'Ignore' | 'Fail', Inline[]> = {
  Ignore: [strong('Fails open:'), ' the request went ahead without this webhook.'],
  Fail: [strong('Fails closed:'), ' the request was rejected.'],
};

/** What a message means and whether it matters. Empty for a message that is neither in the catalogue nor routine. */
export function describeMessage(investigation: Investigation, shown: ShownRecord): Block[] {
  const matches = matchRecord(shown.record);
  const entries = matches.map((match) => match.entry);
  const reason = investigation.routineReason(shown.ref);
  if (reason) return describeRoutine(entries[0], reason);
  const failed = matches.find(({ entry }) => entry.kind === 'webhook-failed');
  if (failed) return describeWebhookFailure(investigation, shown, failed);
  return entries.flatMap(({ title, meaning, harmless, link }, n) => [
    paragraph(strong(`${title}.`), ` ${meaning}`, ...documentation(link)),
    ...(harmless && n === entries.length - 1 ? [paragraph(harmlessSentence(harmless) ?? '')] : []),
  ]);
}

function documentation(href: string | undefined): Inline[] {
  return href ? [' ', { label: 'Documentation', href }] : [];
}

function describeRoutine(entry: CatalogueEntry | undefined, reason: RoutineReason): Block[] {
  const why = [entry?.meaning, ROUTINE_REASONS[reason] ?? harmlessSentence(entry?.harmless)].filter(Boolean);
  return [...facts([strong('Routine')], entry ? [entry.title] : []), paragraph(why.join(' '))];
}

function describeWebhookFailure(investigation: Investigation, shown: ShownRecord, match: EntryMatch): Block[] {
  const { ref, record } = shown;
  const failure = webhookFailure(match, matchText(record), record.head.site);
  const incident = investigation.incidentsOf(ref).find(({ kind }) => kind === 'webhook-failed');
  const service = failure.service ?? incident?.service;
  const policy = failure.failurePolicy ?? incident?.failurePolicy;
  const { title, meaning } = WEBHOOK_CAUSES[failure.cause];
  const name = failure.webhook ? [' ', code(truncate(failure.webhook, 120))] : [];
  return [
    paragraph(strong('Webhook'), ...name, ' ', strong(`failed: ${title}`)),
    paragraph(meaning, ...(service ? [' Service: ', code(`${service.namespace}/${service.name}`)] : [])),
    ...(policy ? [paragraph(...POLICIES[policy])] : []),
  ];
}
