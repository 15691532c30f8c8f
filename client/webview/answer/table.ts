import type { Action, AnswerTable, Cell, Label } from '../../../server/src/protocol/server/answers';
import type { AnswerState } from '../../../server/src/protocol/webview/answerPage';
import { button, editorLink, element } from '../shared/dom';

type Order = AnswerState['order'];

export interface TableView {
  order: Order;
  /** The shapes that the user has hidden. */
  hidden: string[];
  onSort: (order: Order) => void;
  onAction: (action: Action) => void;
}

export function tableOf({ columns, rows }: AnswerTable, view: TableView): HTMLElement {
  const head = columns.map(({ title, tooltip = '', type }, column) => {
    const { order } = view;
    const isSorted = order?.column === column;
    // The first click on a column of numbers puts the largest first.
    const isDescending = isSorted ? !order.isDescending : type === 'number';
    const cell = element('th', type, title && button('', () => view.onSort({ column, isDescending }), title));
    cell.title = tooltip;
    if (isSorted) cell.ariaSort = order.isDescending ? 'descending' : 'ascending';
    return cell;
  });
  const body = sorted(rows, view.order).map((cells) => {
    const isHidden = cells.some(({ labels }) => labels.some((label) => hides(label, view)));
    return element('tr', isHidden ? 'hidden' : '', ...cells.map((cell, n) => cellOf(cell, columns[n].type, view)));
  });
  return element('table', '', element('thead', '', element('tr', '', ...head)), element('tbody', '', ...body));
}

export function labelOf(label: Label, view: TableView): HTMLElement {
  const { text, tooltip = '', tone = '', action } = label;
  const isUndo = hides(label, view);
  // A question is answered on this page. Every other action leads to an editor.
  const makeLink = action?.type === 'ask' ? button : editorLink;
  const node = action
    ? makeLink(`link ${action.type} ${tone}`, () => view.onAction(action), isUndo ? 'Show' : text)
    : element('span', tone, text);
  node.title = isUndo ? 'Bring these records back' : tooltip;
  return node;
}

function hides({ action }: Label, { hidden }: TableView): boolean {
  return action?.type === 'hide' && hidden.includes(action.shape);
}

function cellOf({ labels, plot }: Cell, type: string, view: TableView): HTMLElement {
  return element('td', type, plot && plotOf(plot), ...labels.map((label) => labelOf(label, view)));
}

function plotOf(counts: number[]): HTMLElement {
  const highest = Math.max(1, ...counts);
  const bars = counts.map((count) => {
    const bar = element('span', count > 0 ? 'filled' : '');
    bar.style.height = `${(100 * count) / highest}%`;
    return bar;
  });
  return element('div', 'plot', ...bars);
}

function sorted(rows: Cell[][], order: Order): Cell[][] {
  if (!order) return rows;
  const textOf = ({ labels }: Cell): string => labels.at(0)?.text ?? '';
  const compare = (a: Cell, b: Cell): number => (a.value ?? 0) - (b.value ?? 0) || textOf(a).localeCompare(textOf(b));
  const { column, isDescending } = order;
  return rows.toSorted((a, b) => (isDescending ? -1 : 1) * compare(a[column], b[column]));
}
