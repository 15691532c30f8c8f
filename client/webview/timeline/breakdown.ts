import type { BreakdownRow, TimelineRange } from '../../../server/src/protocol/server/timeline';
import { button, element } from '../shared/dom';
import { icon } from './controls';
import { counted, formatDuration } from './format';
import type { Model } from './model';

type Column = 'name' | 'count' | 'total' | 'worst';
type Grouping = keyof TimelineRange['breakdown'];

const GROUPINGS: Record<Grouping, string> = { client: 'Client', resource: 'Resource', webhook: 'Webhook' };
const NUMBER_COLUMNS = { count: 'Count', total: 'Total', worst: 'Worst' };

/**
 * Tables of the request time in the visible range, by client, resource and webhook. Clicking a row selects its slowest
 * request.
 */
export function breakdown(model: Model): HTMLElement {
  const pane = element('div', 'breakdown');
  let order: { column: Column; sign: number } = { column: 'total', sign: -1 };

  const compare = (a: BreakdownRow, b: BreakdownRow): number =>
    order.sign * (order.column === 'name' ? a.name.localeCompare(b.name) : a[order.column] - b[order.column]);

  function heading(grouping: Grouping, column: Column): HTMLElement {
    const isSorted = column === order.column;
    const sort = (): void => {
      order = { column, sign: isSorted ? -order.sign : column === 'name' ? 1 : -1 };
      render();
      document.getElementById(control.id)?.focus();
    };
    const label = column === 'name' ? GROUPINGS[grouping] : NUMBER_COLUMNS[column];
    const control = button('', sort, label, isSorted && icon(order.sign < 0 ? 'chevron-down' : 'chevron-up'));
    control.id = `sort-${grouping}-${column}`;
    const cell = element('th', '', control);
    if (isSorted) cell.ariaSort = order.sign < 0 ? 'descending' : 'ascending';
    return cell;
  }

  function table(grouping: Grouping, rows: BreakdownRow[]): HTMLElement {
    const maxTotal = Math.max(...rows.map(({ total }) => total), 1);
    const body = rows.toSorted(compare).map(({ name, count, total, worst, link }) => {
      const pick = button('', () => model.pickRecord(link), name);
      pick.title = `${name}: select its worst request`;
      pick.style.setProperty('--share', `${(100 * total) / maxTotal}%`);
      const cells = [pick, count.toLocaleString('en'), formatDuration(total), formatDuration(worst)];
      return element('tr', '', ...cells.map((cell) => element('td', '', cell)));
    });
    const headings = (['name', 'count', 'total', 'worst'] as const).map((column) => heading(grouping, column));
    return element('table', '', element('thead', '', element('tr', '', ...headings)), element('tbody', '', ...body));
  }

  function render(): void {
    if (!model.visible || model.tab !== 'breakdown') return;
    const { breakdown: rows, requestCount } = model.visible;
    pane.replaceChildren(
      element('p', 'muted', `${counted(requestCount, 'logged request')} in view. Traces record only slow ones.`),
      ...(Object.keys(GROUPINGS) as Grouping[])
        .filter((each) => rows[each].length > 0)
        .map((each) => table(each, rows[each])),
    );
  }

  model.on(['visible', 'tab'], render);
  return pane;
}
