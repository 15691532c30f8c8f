import type { Investigation } from '../../diagnose/investigation';
import type { TimeRange } from '../../protocol/common';
import type { AnswerTable, Cell, Label } from '../../protocol/server/answers';
import type { Client, Clients } from '../../query/clients/clients';
import { formatLocation, locationOf, placeOf, type Location } from '../../query/labels/location';
import { investigationTitle } from '../../query/labels/logNames';
import { sumBy } from '../../util/collections';
import { formatCount, formatDuration, formatPeriod, plural, truncate } from '../../util/wording';
import { rowsOn, type Answer, type ListJson, type Page } from './answer';
import { cell, countCell, MAX_ROWS, reveal, rowLimitNote } from './cells';
import { gapsIn } from './gaps';
import { listText, tableLines } from './listText';

const TOP_RESOURCES = 3;
/** Stands for a count that the records cannot show. */
const UNKNOWN = '?';

interface ClientJson {
  client: string;
  requests: number;
  answered: number;
  failed: number;
  denied: number;
  throttled: number;
  medianMs: number | null;
  slowestMs: number | null;
  resources: { resource: string; requests: number }[];
  location: Location;
}

interface ClientsJson extends ListJson {
  /** Whether the logs have traces alone, and so only the slow requests. */
  onlySlow: boolean;
  clients: ClientJson[];
}

export function clientsJson(investigation: Investigation, found: Clients, page: Page): Answer<ClientsJson> {
  const rows = rowsOn(found.clients, page);
  const clients = rows.map((client) => clientJson(investigation, client));
  return {
    json: {
      version: 1,
      ...wordsFor(investigation, found),
      onlySlow: isOnlySlow(found),
      total: found.clients.length,
      clients,
    },
    quotes: [[investigation, rows.map(({ ref }) => ref)]],
  };
}

function clientJson(investigation: Investigation, client: Client): ClientJson {
  const { name, requests, answered, failed, denied, throttled } = client;
  const rounded = (ms: number | undefined): number | null => (ms === undefined ? null : Math.round(ms * 100) / 100);
  return {
    client: name,
    requests,
    answered,
    failed,
    denied,
    throttled,
    medianMs: rounded(client.medianMs),
    slowestMs: rounded(client.slowestMs),
    resources: client.topResources(TOP_RESOURCES),
    location: locationOf(investigation, client.ref),
  };
}

export function clientsText(json: ClientsJson): string {
  const rows = json.clients.map((row) => [
    truncate(row.client, 40),
    formatCount(row.requests),
    ...[row.failed, row.denied, row.throttled].map((count) => (row.answered > 0 ? formatCount(count) : UNKNOWN)),
    ...[row.medianMs, row.slowestMs].map(timeText),
    truncate(resourcesText(row), 60),
    formatLocation(row.location),
  ]);
  const titles = [
    'Client',
    '>Requests',
    '>5xx',
    '>401/403',
    '>429',
    '>Median',
    '>Slowest',
    'Top resources',
    'Slowest record',
  ];
  return listText(json, rows.length, tableLines(titles, rows));
}

export function clientsTable(investigation: Investigation, found: Clients, uri: string): AnswerTable {
  const { summary, notes } = wordsFor(investigation, found);
  const wholeLog: Label = { text: 'Count the whole log', action: { type: 'ask', question: { kind: 'clients', uri } } };
  return {
    title: `Clients: ${investigationTitle(investigation, uri)}`,
    summary,
    notes: [...rowLimitNote(found.clients.length), ...notes],
    links: found.period ? [wholeLog] : [],
    columns: [
      { title: 'Client', type: 'text' },
      { title: 'Requests', type: 'number' },
      { title: '5xx', tooltip: 'Failed', type: 'number' },
      { title: '401/403', tooltip: 'Denied', type: 'number' },
      { title: '429', tooltip: 'Told to slow down', type: 'number' },
      { title: 'Median', tooltip: 'Without watches and streams', type: 'number' },
      { title: 'Slowest', tooltip: 'Without watches and streams', type: 'number' },
      { title: 'Top resources', type: 'text' },
    ],
    rows: found.clients.slice(0, MAX_ROWS).map((client) => rowOf(investigation, client, found.period, uri)),
  };
}

function rowOf(investigation: Investigation, client: Client, period: TimeRange | undefined, uri: string): Cell[] {
  const row = clientJson(investigation, client);
  const toRecord = { tooltip: placeOf(investigation, client.ref), action: reveal(investigation, uri, client.ref) };
  const toView: Omit<Label, 'text'> = {
    tooltip: 'Open a view of its records',
    action: {
      type: 'filter',
      uri,
      criteria: [{ by: 'client', value: client.name }, ...(period ? [{ by: 'time', ...period } as const] : [])],
    },
  };
  const answers = (count: number, tone: Label['tone']): Cell =>
    row.answered > 0
      ? countCell(count, tone)
      : cell({ text: UNKNOWN, tone: 'muted', tooltip: 'A trace shows no status' }, -1);
  return [
    cell({ text: truncate(client.name, 80), ...(client.isNamed ? toView : toRecord) }),
    countCell(row.requests),
    answers(row.failed, 'error'),
    answers(row.denied, 'warning'),
    answers(row.throttled, 'warning'),
    cell({ text: timeText(row.medianMs) }, row.medianMs ?? -1),
    cell({ text: timeText(row.slowestMs), ...toRecord }, row.slowestMs ?? -1),
    cell({ text: truncate(resourcesText(row), 160) }),
  ];
}

function timeText(ms: number | null): string {
  return ms === null ? '' : formatDuration(ms);
}

function resourcesText({ resources }: ClientJson): string {
  return resources.map(({ resource, requests }) => `${resource} ${formatCount(requests)}`).join(', ');
}

function isOnlySlow({ from }: Clients): boolean {
  return from.trace > 0 && from.httplog + from.audit === 0;
}

function wordsFor(investigation: Investigation, found: Clients): Pick<ListJson, 'summary' | 'notes'> {
  const { clients, from, period } = found;
  const when = period ? `, ${formatPeriod([period])}` : '';
  const requests = sumBy(clients, (client) => client.requests);
  const forAll = 'Every request is logged from -v=3, and in an audit log.';
  const notes = [
    isOnlySlow(found)
      ? `These are only the slow requests: traces are all that there is, and they show no status. ${forAll}`
      : from.trace > 0 &&
        `${plural(from.trace, 'request')} left only a trace. Quick requests like them may be missing.`,
    from.audit > 0 && from.httplog === 0 && 'An audit log has only the requests that its policy records.',
  ];
  return {
    summary:
      requests === 0
        ? `No request is logged${when}: there is no httplog line, audit event or trace of one. ${forAll}`
        : `${plural(requests, isOnlySlow(found) ? 'slow request' : 'request')} from ${plural(clients.length, 'client')}${when}.`,
    notes: [...notes.filter((note) => note !== false), ...gapsIn(investigation)],
  };
}
