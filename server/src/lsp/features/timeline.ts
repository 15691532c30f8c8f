import { timelineDetail } from '../../query/timeline/detail';
import { timelineRange } from '../../query/timeline/range';
import { timelineSummary } from '../../query/timeline/summary';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';
import { restoredPlace } from '../places';

export function provideTimeline(context: Context): void {
  const { workspace } = context;
  onCustomRequest(context, 'klog/timelineSummary', async ({ uri }) =>
    timelineSummary(await workspace.investigation(uri), uri),
  );
  onCustomRequest(context, 'klog/timelineRange', async (query) =>
    timelineRange(await workspace.investigation(query.uri), query),
  );
  onCustomRequest(context, 'klog/timelineDetail', async (target) => {
    const found = await workspace.record(target);
    const uri = 'at' in target ? workspace.scopeOf(target.uri) : target.uri;
    const detail = found && timelineDetail(found.investigation, found.ref, uri);
    if (!detail) return null;
    detail.item.place = (await restoredPlace(context, found.investigation, detail.item.link)) ?? detail.item.place;
    return detail;
  });
}
