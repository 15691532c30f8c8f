import { describe, expect, it } from 'vitest';
import { startClient } from './client';
import { flattened, SAMPLE } from './logs';

describe('a record of a flattened log', () => {
  it('is named everywhere by the line that its link leads to', async () => {
    const log = (await startClient()).open(flattened(SAMPLE));
    const [incident] = await log.custom('list', { order: 'worst' });
    const [{ link, description, tooltip }] = await log.custom('list', { order: 'worst', parent: incident.key });
    const place = `line ${(await log.custom('place', link)).range.start.line + 1}`;
    expect(place).not.toBe('line 1');
    expect([
      description,
      tooltip.split('\n').at(-1),
      (await log.custom('timelineDetail', link)).item.place,
      (await log.custom('explain', link)).record.place,
    ]).toEqual([place, place, place, place]);
  });
});
