import { KINDS } from '../../catalogue/kinds';
import { gistOf } from '../../catalogue/shape';
import type { Incident, Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { recurrenceKey, recurringIncidents } from '../../diagnose/recurring';
import type { ListNode, ListOrder } from '../../protocol/server/incidentList';
import { byStart } from '../../util/intervals';
import { formatClock, formatCount, plural, truncate } from '../../util/wording';
import { causeSentence } from '../explain/sentences';
import { linkTo } from '../labels/location';
import { recordItem } from '../labels/recordItem';
import { singleLine } from '../labels/singleLine';
import { routineMessages, type RoutineMessage } from '../messages/routineMessages';
import { LogList } from './logList';

/** With more incidents than this, the list groups the incidents that recur under one node. */
const MAX_UNGROUPED = 25;
const PAGE_SIZE = 100;

/**
 * The incident list as a tree that is fetched one level at a time. A node's key is its path, such as `incident:…`. A
 * suffix such as `@100` asks for the page of children that starts at that offset.
 */
export class IncidentList {
  readonly #investigation: Investigation;
  readonly #uri: string;
  readonly #order: ListOrder;

  constructor(investigation: Investigation, uri: string, order: ListOrder) {
    this.#investigation = investigation;
    this.#uri = uri;
    this.#order = order;
  }

  children(parent: string = 'top'): ListNode[] {
    const [, path = parent, skipped = '0'] = /^(.*)@(\d+)$/s.exec(parent) ?? [];
    const page = <T>(items: readonly T[], nodeOf: (item: T) => ListNode): ListNode[] => {
      const end = Number(skipped) + PAGE_SIZE;
      const label = `${formatCount(items.length - end)} more`;
      const more: ListNode = {
        key: `${path}@${end}`,
        type: 'more',
        label,
        description: '',
        tooltip: label,
        hasChildren: true,
      };
      return [...items.slice(Number(skipped), end).map(nodeOf), ...(items.length > end ? [more] : [])];
    };
    const { incidents, logs } = this.#investigation;
    const files = new LogList(this.#investigation, this.#uri);
    if (path === 'top') {
      const listed =
        incidents.length <= MAX_UNGROUPED
          ? page(this.#ordered(incidents), (incident) => this.#incident(incident))
          : page(this.#recurringGroups(), (node) => node);
      return parent === 'top' ? [...files.warnings(), ...listed, ...this.#routineGroup(), ...files.groups()] : listed;
    }
    if (path === 'logs') return page([...logs.keys()], (source) => files.log(source));
    if (path === 'skipped') return page(files.skipped(), (node) => node);
    if (path.startsWith('log:')) return files.notesOn(Number(path.slice('log:'.length)));
    if (path === 'routine') return page(routineMessages(this.#investigation), (message) => this.#message(message));
    if (path.startsWith('recurring:')) {
      return page(
        this.#ordered(incidents.filter((incident) => `recurring:${recurrenceKey(incident)}` === path)),
        (incident) => this.#incident(incident),
      );
    }
    return page(incidents.find((incident) => keyOf(incident) === path)?.members ?? [], (member) =>
      this.#record(member, path),
    );
  }

  #ordered(incidents: Incident[]): Incident[] {
    return this.#order === 'time' ? incidents.toSorted(byStart) : incidents;
  }

  #recurringGroups(): ListNode[] {
    const groups = recurringIncidents(this.#investigation.incidents);
    const firstStart = (incidents: Incident[]): number =>
      incidents.reduce((first, { start }) => Math.min(first, start), Infinity);
    if (this.#order === 'time') groups.sort((a, b) => firstStart(a.incidents) - firstStart(b.incidents) || 0);
    return groups.map(({ incidents, worst }) => {
      if (incidents.length === 1) return this.#incident(worst);
      const name = worst.ownSubject?.name;
      const isShared = incidents.every(({ ownSubject }) => ownSubject?.name === name);
      const shared = name && isShared && !KINDS[worst.kind].label.startsWith(`${name} `) ? ` ${name}` : '';
      const label = singleLine(`${formatCount(incidents.length)} × ${KINDS[worst.kind].label}${shared}`);
      const description = singleLine(`worst: ${worst.title}`);
      return {
        ...this.#incident(worst),
        key: `recurring:${recurrenceKey(worst)}`,
        type: 'recurring',
        label,
        description,
        tooltip: `${label}\n${description}`,
      };
    });
  }

  #incident(incident: Incident): ListNode {
    const { title, severity, start, best, findings } = incident;
    const lines = [title, causeSentence(incident), ...findings.map((finding) => finding.text)];
    return {
      key: keyOf(incident),
      type: 'incident',
      // When sorted by time, the time goes first, because a narrow side bar cuts off the end of a row.
      label: singleLine(this.#order === 'time' ? `${formatClock(start, false)} ${title}` : title).trim(),
      description: this.#order === 'time' ? '' : formatClock(start, false),
      tooltip: lines.flatMap((line) => (line ? singleLine(line) : [])).join('\n'),
      severity,
      hasChildren: true,
      link: linkTo(this.#uri, best),
    };
  }

  #record(ref: Ref, parent: string): ListNode {
    const { link, place, summary } = recordItem(this.#investigation, ref, this.#uri);
    return {
      key: `${parent}/${ref.source}:${ref.record}`,
      type: 'record',
      label: summary,
      description: place,
      tooltip: `${summary}\n${place}`,
      hasChildren: false,
      link,
    };
  }

  #routineGroup(): ListNode[] {
    const count = routineMessages(this.#investigation).reduce((sum, message) => sum + message.count, 0);
    const tooltip = 'Messages that need no attention.';
    return count === 0
      ? []
      : [
          {
            key: 'routine',
            type: 'routine',
            label: 'Routine messages',
            description: plural(count, 'record'),
            tooltip,
            hasChildren: true,
          },
        ];
  }

  #message({ first, count }: RoutineMessage): ListNode {
    const entry = this.#investigation.logs[first.source].entry(first.record);
    const label = entry?.title ?? singleLine(truncate(gistOf(this.#investigation.record(first)), 120));
    return {
      ...this.#record(first, 'routine'),
      type: 'message',
      label: `${formatCount(count)} × ${label}`,
      description: '',
      tooltip: entry?.meaning ?? label,
    };
  }
}

function keyOf({ kind, best }: Incident): string {
  return `incident:${kind}:${best.source}:${best.record}`;
}
