import { filterChoices } from '../../query/filter/choices';
import { QuestionError } from '../../query/errors';
import { formatTimeRange, parseTimeRange } from '../../query/filter/timeRange';
import { shiftedLogs } from '../../query/labels/shiftedLogs';
import { spanOf } from '../../util/intervals';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

export function provideFilters(context: Context): void {
  const { workspace, logDocuments, places, viewOpener } = context;

  onCustomRequest(context, 'klog/filterChoices', async ({ uri, at }) => {
    const found = at && (await logDocuments.record({ uri, at }));
    const investigation = found?.investigation ?? (await workspace.investigation(workspace.linkUriFor(uri)));
    const span = spanOf(investigation.periods);
    return {
      choices: filterChoices(investigation, found?.ref),
      span: Number.isNaN(span.start) ? null : span,
      sessionUri: workspace.uriOf(investigation),
      shifted: shiftedLogs(investigation),
    };
  });

  onCustomRequest(context, 'klog/formatTimeRange', (range) => formatTimeRange(range));

  onCustomRequest(context, 'klog/parseTimeRange', async ({ uri, text }) => {
    const investigation = await workspace.investigation(uri);
    try {
      const range = parseTimeRange(text, investigation);
      return { range, text: formatTimeRange(range, spanOf([range, ...investigation.periods])) };
    } catch (error) {
      if (error instanceof QuestionError) return { problem: error.message };
      throw error;
    }
  });

  onCustomRequest(context, 'klog/filter', ({ uri, ...filter }, signal) => viewOpener.openFiltered(uri, filter, signal));

  onCustomRequest(context, 'klog/original', async (target) => (await places.inOriginalLog(target)) ?? null);
}
