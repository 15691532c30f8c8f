import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS, Investigation, jsonReport } from '../../server/src';
import { investigate, SAMPLE, scan } from './support';

describe('a diagnosis in turns', () => {
  const inTurns = (log, signal) => Investigation.inTurns({ logs: [log], skipped: [] }, DEFAULT_SETTINGS, [], signal);

  it('finds the same as one made at once', async () => {
    const investigation = await inTurns(await scan(SAMPLE), new AbortController().signal);
    expect(jsonReport(investigation)).toEqual(jsonReport(await investigate(SAMPLE)));
  });

  it('lets other work in, which may cancel it', async () => {
    const log = await scan(SAMPLE);
    const abort = new AbortController();
    setImmediate(() => abort.abort());
    await expect(inTurns(log, abort.signal)).rejects.toThrow(/aborted/);
  });
});
