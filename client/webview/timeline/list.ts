import { element } from '../shared/dom';
import { icon } from './controls';
import { formatTime } from './format';
import { describe, itemsIn, type Item } from './items';
import type { Model } from './model';

const MAX_ROWS = 300;

/** Lists the items that the canvas shows, for keyboard users and screen readers. */
export function list(model: Model): HTMLElement {
  const box = element('ul', 'items');
  const note = element('p', 'muted');
  box.role = 'listbox';
  box.tabIndex = 0;
  box.ariaLabel = 'Incidents, requests and events in view';
  let items: Item[] = [];
  let active = -1;

  function activate(index: number): void {
    box.children.item(active)?.setAttribute('aria-selected', 'false');
    active = index;
    const row = box.children.item(index);
    row?.setAttribute('aria-selected', 'true');
    row?.scrollIntoView({ block: 'nearest' });
    box.setAttribute('aria-activedescendant', row?.id ?? '');
  }

  function followSelection(): void {
    if (items[active] && model.isSelected(items[active].link)) return;
    activate(items.findLastIndex(({ link }) => model.isSelected(link)));
  }

  function row(item: Item, index: number): HTMLElement {
    const { title, detail } = describe(item);
    const node = element(
      'li',
      item.type,
      element('span', 'muted', formatTime(item.start, model.showsDates)),
      element('span', '', item.type === 'band' && icon(item.band.severity), title),
      element('span', 'muted', detail),
    );
    node.id = `item-${index}`;
    node.role = 'option';
    node.title = `${title}\n${detail}`;
    node.addEventListener('click', () => {
      activate(index);
      model.pick(item);
    });
    return node;
  }

  model.on(['visible', 'tab'], () => {
    if (!model.visible || !model.view || model.tab !== 'list') return;
    const all = itemsIn(model.visible, model.view);
    items = all.slice(0, MAX_ROWS);
    box.replaceChildren(...items.map(row));
    note.textContent =
      all.length > MAX_ROWS ? 'Zoom in or filter to list the rest.' : all.length === 0 ? 'Nothing in view.' : '';
    active = -1;
    followSelection();
  });
  model.on(['selection'], followSelection);

  box.addEventListener('keydown', (event) => {
    const index = { ArrowDown: active + 1, ArrowUp: active - 1, Home: 0, End: items.length - 1 }[event.key];
    if (index !== undefined && items[index]) {
      activate(index);
      model.pickRecord(items[index].link);
    } else if (event.key === ' ' && items[active]) model.pick(items[active]);
    else if (event.key === 'Enter' && items[active]) model.reveal(items[active].link, true);
    else return;
    event.preventDefault();
  });
  return element('div', '', box, note);
}
