import '@vscode/codicons/dist/codicon.css';
import { button, element } from '../shared/dom';
import '../shared/theme.css';
import { Chart } from './chart';
import { icon, legend, toolbar, verdict } from './controls';
import { Host } from './host';
import { Model } from './model';
import { overview } from './overview';
import './page.css';
import type { SavedState } from './savedState';
import './sidePane.css';
import { sidePane } from './sidePane';

const host = new Host<SavedState>();
const model = new Model(host);
const chart = new Chart(model);
const notice = element('div', 'notice', icon('loading codicon-modifier-spin'), 'Analysing the log…');
const main = element(
  'main',
  '',
  element('section', '', overview(model), chart.element, element('footer', '', legend(model))),
  sidePane(model),
);
const header = element('header', '', verdict(model), toolbar(model));
notice.role = 'status';
main.hidden = header.hidden = true;
document.body.append(header, notice, main);

model.on(['summary', 'problem'], () => {
  const { summary, problem } = model;
  const wasHidden = main.hidden;
  header.hidden = !summary;
  main.hidden = !summary?.span;
  notice.hidden = !problem && !main.hidden;
  if (problem) {
    const retry = button('action', () => model.retry(), 'Open the log and try again');
    notice.replaceChildren(icon('error'), element('span', '', problem), retry);
  } else {
    const advice =
      'No record of this log has a time, so there is nothing to draw. Open a log with klog or JSON headers.';
    notice.replaceChildren(icon('info'), advice);
  }
  if (wasHidden && !main.hidden && document.hasFocus()) chart.focus();
});
window.addEventListener('focus', () => document.activeElement === document.body && chart.focus());
host.listen((event) => model.receive(event));
