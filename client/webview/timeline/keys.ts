import { itemsIn } from './items';
import type { Model } from './model';
import { framed, lengthOf, shifted } from './viewport';

export const ZOOM_STEP = 1.5;
const PAN_STEP = 0.15;

/** The mouse and keyboard controls that the help lists, in order. */
export const GESTURES: [input: string, effect: string][] = [
  ['Wheel, W S, + −', 'Zoom'],
  ['Drag, A D, ← →', 'Pan'],
  ['Click, ↑ ↓', 'Select, and show in the log'],
  ['N P', 'Next or previous incident in view'],
  ['Shift+drag, M', 'Measure'],
  ['F', 'Fit the measure or the selection'],
  ['0', 'Fit the whole log'],
  ['I', 'Go to the worst incident'],
  ['Enter', 'Go to the record'],
  ['E', 'Explain'],
  ['Esc', 'Clear the measure or the selection'],
];

export function onChartKey(model: Model, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionFor(model, event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
}

function actionFor(model: Model, key: string): (() => void) | undefined {
  const { view, detail, measured } = model;
  if (!view) return undefined;
  const selection = measured ?? detail;
  const actions: [keys: string[], action: () => void][] = [
    [['w', '+', '='], () => model.zoom(1 / ZOOM_STEP)],
    [['s', '-'], () => model.zoom(ZOOM_STEP)],
    [['a', 'arrowleft'], () => model.setView(shifted(view, -PAN_STEP * lengthOf(view)))],
    [['d', 'arrowright'], () => model.setView(shifted(view, PAN_STEP * lengthOf(view)))],
    [['arrowdown'], () => step(model, 1, false)],
    [['arrowup'], () => step(model, -1, false)],
    [['n'], () => step(model, 1, true)],
    [['p'], () => step(model, -1, true)],
    [['m'], () => model.measure(measured ? undefined : detail)],
    [['f'], () => (selection ? model.jumpTo(framed(selection)) : model.fitAll())],
    [['0', 'home'], () => model.fitAll()],
    [['i'], () => model.showWorst()],
    [['enter'], () => detail && model.reveal(detail.item.link, true)],
    [['e'], () => detail && model.explain(detail.item.link)],
    [['escape'], () => (measured ? model.measure(undefined) : model.deselect())],
  ];
  return actions.find(([keys]) => keys.includes(key))?.[1];
}

/** Selects the next record or incident in view, and wraps around. */
function step(model: Model, direction: 1 | -1, amongIncidents: boolean): void {
  if (!model.data || !model.view) return;
  const links = itemsIn(model.data, model.view)
    .filter(({ type }) => (type === 'band') === amongIncidents)
    .map(({ link }) => link);
  const records = [...new Map(links.map((link) => [`${link.source}/${link.record}`, link])).values()];
  const at = records.findIndex((link) => model.isSelected(link));
  const next = records.at(at < 0 ? Math.min(direction, 0) : (at + direction) % records.length);
  if (next) model.pickRecord(next);
}
