import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ProgressLine } from '../../server/src';

const WIPE = '\r\x1b[K';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function lineOn(isTTY: boolean) {
  const written: string[] = [];
  return { written, progress: new ProgressLine({ isTTY, write: (text: string) => written.push(text) > 0 }) };
}

it('shows each step after half a second, only when it changes, and is wiped at the end', () => {
  const { written, progress } = lineOn(true);
  progress.update('unpacking', 0.1);
  vi.advanceTimersByTime(499);
  expect(written).toEqual([]);
  vi.advanceTimersByTime(1000);
  progress.update('reading', 0.5);
  progress.update('reading', 0.678);
  vi.advanceTimersByTime(100);
  progress.update('diagnosing', 1);
  progress.clear();
  vi.advanceTimersByTime(1000);
  expect(written).toEqual(['Unpacking 10%', 'Reading 67%', 'Diagnosing', ''].map((text) => WIPE + text));
});

it.each([
  ['to a stream that is no terminal', false, 5000],
  ['for short work', true, 400],
])('writes nothing %s', (_, isTTY, ms) => {
  const { written, progress } = lineOn(isTTY);
  progress.update('reading', 0.5);
  vi.advanceTimersByTime(ms);
  progress.update('diagnosing', 1);
  progress.clear();
  vi.advanceTimersByTime(5000);
  expect(written).toEqual([]);
});
