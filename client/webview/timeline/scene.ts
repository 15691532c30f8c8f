import type { RecordLink, TimeRange } from '../../../server/src/protocol/common';
import type { Frame, Layout } from './layout';
import type { Pen } from './pen';

/** All that is needed to paint the chart once. */
export interface Scene {
  pen: Pen;
  frame: Frame;
  layout: Layout;
  /** The selected record, and the best record of its incident. */
  selected?: TimeRange & { link: RecordLink; incident?: RecordLink };
  hovered?: RecordLink;
  measured?: TimeRange;
  showsDates: boolean;
}
