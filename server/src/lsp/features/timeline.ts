import { timelineDetail } from '../../query/timeline/detail';
import { timelineRange } from '../../query/timeline/range';
import { timelineSummary } from '../../query/timeline/summary';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

export function provideTimeline(context: Context): void {
  const { workspace, logDocuments, places } = context;
  onCustomRequest(context, 'klog/timelineSummary', async ({ uri }) =>
    timelineSummary(await workspace.investigation(uri), uri),
  );
  onCustomRequest(context, 'klog/timelineRange', async (query) =>
    timelineRange(await workspace.investigation(query.uri), query),
  );
  onCustomRequest(context, 'klog/timelineDetail', async (target) => {
    const found = await logDocuments.record(target);
    const detail = found && timelineDetail(found.investigation, found.ref, found.linkUri);
    if (!detail) return null;
    await places.useRestoredLines(found.investigation, [detail.item]);
    return detail;
  });
}
