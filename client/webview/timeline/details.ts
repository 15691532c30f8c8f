import type { TimelineDetail, WaterfallRow } from '../../../server/src/protocol/server/timeline';
import { button, editorLink, element } from '../shared/dom';
import { gestures, icon } from './controls';
import { formatDuration, formatTime } from './format';
import type { Model } from './model';
import { TIME_NAMES } from './pen';
import { framed, lengthOf } from './viewport';

/** The time at the start of a record's summary. The heading omits it, because the line below the heading shows it. */
const LEADING_TIME = /^\d\d:\d\d:\d\d\.\d+ /;

/** The selected record: its incident, its waterfall and its fields. */
export function details(model: Model): HTMLElement {
  const pane = element('div', 'details');
  const render = (): void =>
    pane.replaceChildren(
      ...(model.detail
        ? partsOf(model, model.detail)
        : [element('p', 'muted', 'Select an incident, a request or a mark to see its record.'), gestures()]),
    );
  model.on(['selection'], render);
  render();
  return pane;
}

function partsOf(model: Model, detail: TimelineDetail): HTMLElement[] {
  const { item, incident, waterfall, caveat, fields } = detail;
  const duration = lengthOf(detail);
  const timeOf = (time: number): string => formatTime(time, model.showsDates);
  const subject = incident?.subject;
  const rows = subject ? [['subject', `${subject.type} ${subject.name}`], ...fields] : fields;
  const heading = element('h2', '', item.summary.replace(LEADING_TIME, ''));
  heading.title = item.summary;
  heading.ariaLive = 'polite';
  const parts: (HTMLElement | false | undefined)[] = [
    heading,
    element(
      'div',
      'facts',
      editorLink('link place', () => model.reveal(item.link, true), item.place),
      element('span', 'muted', timeOf(detail.start) + (duration > 0 ? ` · ${formatDuration(duration)}` : '')),
      button('action', () => model.explain(item.link), 'Explain'),
    ),
    incident &&
      button(
        'incident',
        () => model.jumpTo(framed(incident)),
        icon(incident.severity),
        element('span', '', incident.title),
      ),
    incident?.ongoing &&
      element('p', 'ongoing', `Ongoing: still occurring where the log ends, last at ${timeOf(incident.end)}.`),
    caveat !== undefined && element('p', 'muted', caveat),
    waterfall.length > 0 && element('ol', 'waterfall', ...waterfall.map((row) => waterfallRow(row, duration || 1))),
    element('dl', 'fields', ...rows.flatMap(([key, value]) => [element('dt', '', key), element('dd', '', value)])),
  ];
  return parts.filter((part) => part instanceof HTMLElement);
}

function waterfallRow(row: WaterfallRow, total: number): HTMLElement {
  const name = element('span', 'name', row.name);
  name.style.paddingLeft = `${row.depth * 10}px`;
  const bar = element('span', '');
  bar.style.left = `${Math.min(99, (100 * row.start) / total)}%`;
  bar.style.width = `${(100 * lengthOf(row)) / total}%`;
  bar.style.color = `var(--time-${row.timeClass})`;
  const duration = `${row.isUpperBound ? '≤ ' : ''}${formatDuration(lengthOf(row))}`;
  const node = element('li', row.type, name, element('span', 'track', bar), element('span', 'figure', duration));
  node.title = [`${row.name} (${TIME_NAMES[row.timeClass]})`, row.description].filter(Boolean).join('\n');
  return node;
}
