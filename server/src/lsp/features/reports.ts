import { compare } from '../../query/compare/compare';
import { comparisonPage } from '../../render/compare/page';
import { Redactor } from '../../render/redaction/redactor';
import { markdownReport } from '../../render/report/markdown';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

export function provideReports(context: Context): void {
  const { workspace } = context;

  onCustomRequest(context, 'klog/report', async ({ uri, redacts }) => {
    const investigation = await workspace.investigation(uri);
    return markdownReport(investigation, redacts && (await Redactor.of([investigation])));
  });

  onCustomRequest(context, 'klog/compare', (uris, signal) =>
    workspace.keepSessionsDuring(async () => {
      const runs = { good: await workspace.investigation(uris.good), bad: await workspace.investigation(uris.bad) };
      return comparisonPage(await compare(runs.good, runs.bad, signal), runs, uris);
    }),
  );
}
