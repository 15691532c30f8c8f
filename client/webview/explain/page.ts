import type { RecordItem } from '../../../server/src/protocol/common';
import type { Explanation } from '../../../server/src/protocol/server/explanation';
import type { FromExplainPage } from '../../../server/src/protocol/webview/explainPage';
import { button, editorLink, element } from '../shared/dom';

type Send = (message: FromExplainPage) => void;

const WEIGHTS: Record<Explanation['weight'], string> = {
  error: 'Error',
  warning: 'Warning',
  info: 'Info',
  routine: 'Routine',
  unknown: 'Unknown message',
};
const COPIED_LABEL_MS = 1500;

export function explanationPage(explanation: Explanation, send: Send): HTMLElement {
  const { title, weight, matters, story, record, errorChain, timeSpent, evidence, causes, limits, checks } =
    explanation;
  const isExplained = ({ link }: RecordItem): boolean =>
    link.source === record.link.source && link.record === record.link.record;
  const isListed = evidence.some((group) => group.items.some(isExplained));
  const groups = isListed ? evidence : [{ heading: 'The record', items: [record], more: 0 }, ...evidence];
  return element(
    'main',
    weight,
    element('p', 'weight', WEIGHTS[weight]),
    element('h1', '', title),
    element('p', 'matters', matters),
    ...story.map((text) => element('p', '', text)),
    element('h2', '', 'Evidence'),
    ...(timeSpent.length > 0 ? [element('h3', '', 'Where its time went'), ...timeBar(timeSpent)] : []),
    ...(errorChain.length > 0
      ? [
          element('h3', '', 'The error, outermost first'),
          element('ol', 'chain', ...errorChain.map((link) => element('li', '', element('code', '', link)))),
        ]
      : []),
    ...groups.flatMap(({ heading, items, more }) => [
      element('h3', '', heading),
      element(
        'ul',
        'records',
        ...items.map((item) => recordRow(item, isExplained(item), send)),
        more > 0 && element('li', 'more', `and ${more.toLocaleString('en')} more`),
      ),
    ]),
    ...listSection('Likely causes', causes),
    ...listSection('What this log cannot prove', limits),
    ...(checks.length > 0
      ? [element('h2', '', 'Check next'), element('ol', 'checks', ...checks.map((check) => checkRow(check, send)))]
      : []),
    documentationLink(explanation.documentation),
    explanation.canBeRoutine &&
      element(
        'p',
        '',
        button('copy', () => send({ type: 'markRoutine', link: record.link }), 'Treat messages like this as routine'),
      ),
  );
}

function listSection(heading: string, items: string[]): HTMLElement[] {
  return items.length > 0
    ? [element('h2', '', heading), element('ul', '', ...items.map((text) => element('li', '', text)))]
    : [];
}

function timeBar(parts: Explanation['timeSpent']): HTMLElement[] {
  const colouredSpan = (className: string, { timeClass, share }: (typeof parts)[number]): HTMLElement => {
    const span = element('span', className);
    span.style.background = `var(--time-${timeClass})`;
    if (className === '') span.style.flexGrow = String(share * 100);
    return span;
  };
  const bar = element('div', 'bar', ...parts.map((part) => colouredSpan('', part)));
  bar.ariaHidden = 'true';
  const legend = parts.map((part) =>
    element(
      'li',
      '',
      colouredSpan('swatch', part),
      part.label,
      element('span', 'figure', `${part.duration} · ${part.percent}`),
    ),
  );
  return [bar, element('ul', 'legend', ...legend)];
}

function recordRow({ link, place, summary }: RecordItem, isExplained: boolean, send: Send): HTMLElement {
  const row = editorLink(
    isExplained ? 'record explained' : 'record',
    () => send({ type: 'reveal', link }),
    element('span', 'place', place),
    element('code', '', summary),
  );
  row.title = summary;
  return element('li', '', row);
}

function checkRow({ purpose, command }: Explanation['checks'][number], send: Send): HTMLElement {
  if (!command) return element('li', '', purpose);
  const copy = button(
    'copy',
    () => {
      send({ type: 'copy', text: command });
      copy.textContent = 'Copied';
      setTimeout(() => (copy.textContent = 'Copy'), COPIED_LABEL_MS);
    },
    'Copy',
  );
  copy.ariaLabel = `Copy ${command}`;
  return element('li', '', purpose, element('div', 'command', element('code', '', command), copy));
}

function documentationLink(href: string | undefined): HTMLElement | undefined {
  if (!href) return undefined;
  const link = element('a', '', 'Read the documentation');
  link.href = href;
  return element('p', '', link);
}
