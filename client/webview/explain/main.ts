import type { ExplainState, FromExplainPage, ToExplainPage } from '../../../server/src/protocol/webview/explainPage';
import { element } from '../shared/dom';
import { explanationPage } from './page';
import '../shared/theme.css';
import './page.css';

const host = acquireVsCodeApi<ExplainState>();
const send = (message: FromExplainPage): void => host.postMessage(message);

window.addEventListener('message', ({ data }: MessageEvent<ToExplainPage | undefined>) => {
  if (!data) return;
  document.body.replaceChildren(
    data.type === 'show'
      ? explanationPage(data.explanation, send)
      : element('main', '', element('h1', '', 'This could not be explained'), element('p', '', data.message)),
  );
  if (data.type !== 'show') return;
  // A newer explanation of the same record leaves the reader where they are.
  const { link } = data.explanation.record;
  if (link.fingerprint !== host.getState()?.link.fingerprint) window.scrollTo(0, 0);
  host.setState({ link });
});
send({ type: 'ready' });
