import type { Investigation } from '../../diagnose/investigation';
import type { TimeRange } from '../../protocol/common';
import { detach } from '../../util/strings';
import { periodOf, sweep, type Scope } from '../sweep';
import { Pattern } from './pattern';
import { shapeAt } from './shapeTallies';

/**
 * Bounds the memory for a log whose messages never repeat. Past `crowded` shapes, a source line that has written more
 * than `perSite` of them gets no new one, which leaves room for the other lines. Past `most`, none does.
 */
const SHAPE_LIMITS = { crowded: 5000, perSite: 50, most: 20_000 };

export interface Patterns {
  /** Most frequent first. Each record in scope is in exactly one. */
  patterns: Pattern[];
  /** What their plots span. NaN without times. */
  period: TimeRange;
}

/** Groups the records by their message shape. */
export async function patternsOf(investigation: Investigation, scope: Scope = {}): Promise<Patterns> {
  const period = periodOf(investigation, scope);
  const patterns = new Map<string, Pattern>();
  const shapesBySite = new Map<string, number>();

  const patternFor = (shape: string, site: string): Pattern => {
    const written = shapesBySite.get(site) ?? 0;
    const isFull = patterns.size >= SHAPE_LIMITS.most;
    const isMixed = isFull || (patterns.size >= SHAPE_LIMITS.crowded && written >= SHAPE_LIMITS.perSite);
    if (!isMixed) shapesBySite.set(site, written + 1);
    const name = isMixed ? `(further messages${site && !isFull ? ` from ${site}` : ''})` : detach(shape);
    const pattern = patterns.get(name) ?? new Pattern(name, period, isMixed);
    patterns.set(name, pattern);
    return pattern;
  };

  await sweep(investigation, scope, (ref) => {
    const shape = shapeAt(investigation, ref);
    const pattern = patterns.get(shape) ?? patternFor(shape, investigation.logs[ref.source].site(ref.record));
    pattern.add(investigation, ref);
  });
  return { patterns: [...patterns.values()].sort((a, b) => b.count - a.count || b.concern - a.concern), period };
}
