import type { AnswerState, FromAnswerPage, ToAnswerPage } from '../../../server/src/protocol/webview/answerPage';
import { button, element } from '../shared/dom';
import '../shared/link.css';
import '../shared/theme.css';
import './page.css';
import { labelOf, tableOf, type TableView } from './table';

const host = acquireVsCodeApi<AnswerState>();
const send = (message: FromAnswerPage): void => host.postMessage(message);

function render(message: ToAnswerPage, order: AnswerState['order']): void {
  const { question, answer, canGoBack, hidden } = message;
  host.setState({ question, order });
  const back = canGoBack && button('link', () => send({ type: 'back' }), '← Back');
  if (typeof answer === 'string')
    return document.body.replaceChildren(element('header', '', back, element('h1', '', answer)));
  const columnCount = answer.columns.length;
  const view: TableView = {
    order: order && order.column < columnCount ? order : undefined,
    hidden,
    onSort: (next) => keepingFocus(() => render(message, next)),
    onAction: send,
  };
  document.body.replaceChildren(
    element('header', '', back, element('h1', '', answer.summary), ...answer.links.map((link) => labelOf(link, view))),
    ...answer.notes.map((note) => element('p', 'note', note)),
    ...(answer.rows.length > 0 ? [tableOf(answer, view)] : []),
  );
}

/** Redrawing replaces every button, so the focus goes to the one at the same place. */
function keepingFocus(redraw: () => void): void {
  const buttons = (): HTMLElement[] => [...document.querySelectorAll('button')];
  const focused = document.hasFocus() ? buttons().indexOf(document.activeElement as HTMLElement) : -1;
  redraw();
  buttons()[focused]?.focus({ preventScroll: true });
}

window.addEventListener('message', ({ data }: MessageEvent<ToAnswerPage>) => {
  const state = host.getState();
  if (JSON.stringify(state?.question) === JSON.stringify(data.question))
    return keepingFocus(() => render(data, state?.order));
  render(data, undefined);
  window.scrollTo(0, 0);
});
send({ type: 'ready' });
