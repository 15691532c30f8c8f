import type { ComparedSide, RunComparison } from '../../../server/src/protocol/server/comparison';
import type { ComparedRuns, FromComparePage, ToComparePage } from '../../../server/src/protocol/webview/comparePage';
import { button, editorLink, element } from '../shared/dom';
import '../shared/link.css';
import '../shared/theme.css';
import './page.css';

const host = acquireVsCodeApi<ComparedRuns>();
const send = (message: FromComparePage): void => host.postMessage(message);

function sideCell(side: ComparedSide | undefined): HTMLElement {
  const links = side?.items.map(({ link, place, summary }, n) => {
    const linkButton = editorLink('link', () => send({ type: 'reveal', link }), n === 0 ? side.text : `#${n + 1}`);
    linkButton.title = `${place}\n${summary}`;
    return linkButton;
  });
  return element('td', 'side', ...(links ?? ['none']));
}

function sectionOf({ heading, isFolded, more, rows }: RunComparison['sections'][number]): HTMLElement {
  const head = element('tr', '', ...['Change', 'What', 'Good run', 'Bad run'].map((title) => element('th', '', title)));
  const body = rows.map(({ change, text, good, bad }) =>
    element(
      'tr',
      '',
      element('td', '', element('span', `change ${change}`, change)),
      element('td', 'what', text),
      sideCell(good),
      sideCell(bad),
    ),
  );
  const details = element(
    'details',
    '',
    element('summary', '', `${heading} (${rows.length + more})`),
    element('table', '', head, ...body),
    more > 0 && element('p', '', `and ${more.toLocaleString('en')} more`),
  );
  details.open = !isFolded;
  return details;
}

window.addEventListener('message', ({ data: { runs, comparison } }: MessageEvent<ToComparePage>) => {
  const { names, verdict, sections } = comparison;
  host.setState(runs);
  document.body.replaceChildren(
    element(
      'p',
      'runs',
      `Good run: ${names.good} · Bad run: ${names.bad} · `,
      button('link', () => send({ type: 'swap' }), 'Swap'),
    ),
    element('h1', '', verdict),
    ...sections.map(sectionOf),
  );
});
send({ type: 'ready' });
