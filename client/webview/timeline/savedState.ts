import type { RecordLink, TimeRange } from '../../../server/src/protocol/common';
import type { LogExtent, TimelineQuery } from '../../../server/src/protocol/server/timeline';

export type Filter = Pick<TimelineQuery, 'laneBy' | 'text' | 'kinds'>;
export type Tab = 'details' | 'breakdown' | 'list';

/**
 * The state that is kept when the page is hidden or the VS Code window is reloaded. Users' open tabs hold the state of
 * earlier releases, so do not rename a key, and make a new one optional.
 */
export interface SavedState {
  /** The session's URI. */
  root: string;
  filter: Filter;
  tab: Tab;
  isChartCovered?: boolean;
  view?: TimeRange;
  /** The logs that `view` was chosen in. They may change while the page is hidden. */
  logs?: LogExtent[];
  selected?: RecordLink;
  /** The time at which `selected` started. */
  selectedAt?: number;
}
