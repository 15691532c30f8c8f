import type { TimeClass } from '../../../server/src/protocol/common';
import type { LaneBy, TimelineMark } from '../../../server/src/protocol/server/timeline';
import { button, element } from '../shared/dom';
import { MARK_NAMES } from './items';
import { GESTURES, ZOOM_STEP } from './keys';
import type { Model } from './model';
import { onThemeChange, Pen, TIME_NAMES } from './pen';

const LANES: LaneBy[] = ['client', 'resource', 'verb'];

export function icon(name: string): HTMLElement {
  const node = element('span', `codicon codicon-${name}`);
  node.ariaHidden = 'true';
  return node;
}

export function verdict(model: Model): HTMLElement {
  const line = element('h1', 'verdict');
  model.on(['summary'], () => {
    if (!model.summary) return;
    const { verdict: text, sign, notes } = model.summary;
    line.replaceChildren(icon(sign), element('span', '', text));
    line.title = [text, ...notes].join('\n\n');
  });
  return line;
}

export function toolbar(model: Model): HTMLElement {
  const text = element('input', '');
  text.type = 'search';
  text.placeholder = 'Filter';
  text.title = 'Filter by subject, client, verb, object, webhook or incident';
  text.ariaLabel = 'Filter';
  text.value = model.filter.text;
  text.addEventListener('input', () => model.setFilter({ text: text.value.trim() }));

  const kind = choice('Kind of incident', (value) => model.setFilter({ kinds: value ? [value] : [] }));
  const lanes = choice('Lanes', (value) => model.setFilter({ laneBy: value as LaneBy }));
  lanes.append(...LANES.map((by) => new Option(`By ${by}`, by, false, by === model.filter.laneBy)));

  const worst = tool('target', 'Go to the worst incident (I)', () => model.showWorst());
  model.on(['summary'], () => {
    const kinds = model.summary?.kinds ?? [];
    const chosen = kinds.find((each) => model.filter.kinds.includes(each.kind));
    if (!chosen && model.filter.kinds.length > 0) model.setFilter({ kinds: [] });
    kind.replaceChildren(
      new Option('All kinds', ''),
      ...kinds.map((each) => new Option(`${each.label} (${each.count})`, each.kind, false, each === chosen)),
    );
    kind.disabled = worst.disabled = kinds.length === 0;
    lanes.hidden = !model.summary?.hasRequests;
  });

  const help = element('div', 'help', gestures());
  help.popover = 'auto';
  const helpButton = tool('question', 'Mouse and keys', () => undefined);
  helpButton.popoverTargetElement = help;
  const tools = element(
    'div',
    'tools',
    worst,
    tool('zoom-in', 'Zoom in (W)', () => model.zoom(1 / ZOOM_STEP)),
    tool('zoom-out', 'Zoom out (S)', () => model.zoom(ZOOM_STEP)),
    tool('screen-full', 'Fit the whole log (0)', () => model.fitAll()),
    tool('filter', 'Open the records of this range', () => model.openRange('filter')),
    tool('organization', 'Show the clients of this range', () => model.openRange('clients')),
    helpButton,
  );
  return element('div', 'toolbar', text, kind, lanes, tools, help);
}

export function gestures(): HTMLElement {
  return element(
    'dl',
    '',
    ...GESTURES.flatMap(([input, effect]) => [element('dt', '', input), element('dd', '', effect)]),
  );
}

/** The legend of the bar fills, mark shapes and open ends that are in the visible range. */
export function legend(model: Model): HTMLElement {
  const list = element('ul', 'legend');
  list.ariaLabel = 'Legend';
  const entry = (name: string, draw: (pen: Pen) => void): HTMLElement => {
    const swatch = element('canvas', '');
    draw(new Pen(swatch, 16, 12));
    return element('li', '', swatch, name);
  };
  const render = (): void => {
    const groups = model.visible?.groups ?? [];
    const bars = groups.flatMap(({ lanes }) => lanes.flatMap((lane) => lane.bars));
    const classes = new Set(bars.flatMap((bar) => [bar, ...(bar.segments ?? [])]).map(({ timeClass }) => timeClass));
    const types = new Set(groups.flatMap(({ marks }) => marks.map(({ type }) => type)));
    const ongoing = model.visible?.bands.find((band) => band.ongoing);
    list.replaceChildren(
      ...(Object.keys(TIME_NAMES) as TimeClass[])
        .filter((each) => classes.has(each))
        .map((each) => entry(TIME_NAMES[each], (pen) => pen.time(each, 0, 0, 16, 12))),
      ...(Object.keys(MARK_NAMES) as TimelineMark['type'][])
        .filter((each) => types.has(each))
        .map((each) => entry(MARK_NAMES[each], (pen) => pen.mark(each, 8, 6))),
      ...(ongoing ? [entry('Ongoing where the log ends', (pen) => pen.openEnd(ongoing.severity, 0, 0, 16, 12))] : []),
    );
  };
  model.on(['visible'], render);
  onThemeChange(render);
  return list;
}

function choice(label: string, onChange: (value: string) => void): HTMLSelectElement {
  const select = element('select', '');
  select.ariaLabel = select.title = label;
  select.addEventListener('change', () => onChange(select.value));
  return select;
}

function tool(name: string, label: string, onClick: () => void): HTMLButtonElement {
  const node = button('tool', onClick, icon(name));
  node.ariaLabel = node.title = label;
  return node;
}
