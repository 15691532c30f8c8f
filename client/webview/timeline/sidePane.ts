import { button, element } from '../shared/dom';
import { breakdown } from './breakdown';
import { details } from './details';
import { list } from './list';
import type { Model } from './model';
import type { Tab } from './savedState';

/** A panel this small has no room for both the chart and the pane, so the chart becomes one of the tabs. */
const COMPACT = '(max-width: 720px) and (max-height: 419px)';

export function sidePane(model: Model): HTMLElement {
  const compact = matchMedia(COMPACT);
  const pages: [Tab, string, HTMLElement][] = [
    ['details', 'Details', details(model)],
    ['breakdown', 'Breakdown', breakdown(model)],
    ['list', 'List', list(model)],
  ];
  const chartTab = button('', () => model.showChart(), 'Chart');
  const pageTabs = pages.map(([tab, label]) => button('', () => model.setTab(tab, compact.matches), label));
  const tabs = [chartTab, ...pageTabs];
  const bar = element('div', 'tabs', ...tabs);
  const body = element('div', 'pane');
  const pane = element('aside', '', bar, body);
  for (const tab of tabs) tab.role = 'tab';
  bar.role = 'tablist';
  body.role = 'tabpanel';

  bar.addEventListener('keydown', ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!step) return;
    const shown = tabs.filter(({ hidden }) => !hidden);
    const next = shown.at((shown.findIndex(({ ariaSelected }) => ariaSelected === 'true') + step) % shown.length);
    next?.click();
    next?.focus();
  });
  const render = (): void => {
    const index = pages.findIndex(([tab]) => tab === model.tab);
    pane.classList.toggle('compact', compact.matches);
    chartTab.hidden = !compact.matches;
    body.hidden = compact.matches && !model.isChartCovered;
    const selected = body.hidden ? chartTab : pageTabs[index];
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === selected);
      tab.tabIndex = tab === selected ? 0 : -1;
    }
    const [, label, page] = pages[index];
    body.ariaLabel = label;
    if (body.firstChild !== page) body.replaceChildren(page);
  };
  model.on(['tab'], render);
  compact.addEventListener('change', render);
  render();
  return pane;
}
