import { describe, expect, it } from 'vitest';
import { wrapAt } from './forms';
import { diagnosed, investigate, line, run, SAMPLE, scan, textsOf, times } from './support';

const byWords = (text: string) => text.replace(/(?=.{101})(.{1,100}) /g, '$1\n');

describe('text that a terminal has wrapped', () => {
  it.each([80, 120, 173])('has its records back at %i columns', async (width) => {
    for (const text of [SAMPLE, run('json'), run('audited', 'audit')]) {
      expect(await textsOf(wrapAt(width)(text))).toEqual(await textsOf(text));
    }
  });

  it('is joined where it starts with many short lines', async () => {
    const text = times(500, (n) => line('I', n, 'a.go', 'short')) + SAMPLE;
    expect(await textsOf(wrapAt(100)(text))).toEqual(await textsOf(text));
  });

  it('is joined where it repeats one message', async () => {
    const text = times(5, (n) =>
      line('E', n, 'a.go', 'unable to fetch the certificate of the node: connection refused'),
    );
    expect(await textsOf(wrapAt(83)(text))).toEqual(await textsOf(text));
  });

  it('gets back the spaces that were dropped at the edge, without certainty', async () => {
    const trimmed = wrapAt(80)(SAMPLE).replace(/ +$/gm, '');
    expect(await diagnosed(trimmed)).toEqual(await diagnosed(SAMPLE));
    expect((await scan(trimmed)).hardWrapping).toMatchObject({ width: 80, isCertain: false });
  });

  it('gets a note, and a word in the verdict only where the result is not certain', async () => {
    const [certain, uncertain] = [await investigate(wrapAt(80)(SAMPLE)), await investigate(byWords(SAMPLE))];
    expect(certain.notes).toContainEqual(expect.objectContaining({ code: 'lines-rejoined' }));
    expect(certain.verdict.text).toBe((await investigate(SAMPLE)).verdict.text);
    expect(uncertain.verdict.text).toContain('could not be joined with certainty');
  });

  it('gets no all-clear where the result is not certain', async () => {
    const text = times(5, (n) => line('I', n, 'a.go', 'everything is as it should be on this node and on every other'));
    expect((await investigate(text)).verdict.sign).toBe('pass');
    expect((await investigate(wrapAt(80)(text))).verdict.sign).toBe('info');
  });

  it('is joined with spaces where it was broken between words', async () => {
    const text = times(40, (n) =>
      line('E', n, 'a.go', `${'a'.repeat(n % 9)}${' it failed, and (so) did more'.repeat(n % 7)}`),
    );
    expect(await textsOf(byWords(text))).toEqual(await textsOf(text));
    expect((await scan(byWords(text))).hardWrapping).toMatchObject({ byWords: true, isCertain: false });
  });
});

describe('text that is not wrapped', () => {
  it.each([
    [
      'a repeated message with a stack',
      times(3, (n) => `${line('E', n, 'a.go', 'Observed a panic: it is nil here')}goroutine 1 [running]:\n`),
    ],
    ['words under its longest line', `${line('E', 0, 'a.go', 'could not reach the other node')}any ideas?\n`],
    ['a panic under a JSON record', `${run('json').split('\n')[0]}\npanic: x\n`],
    ['a panic under a line of 80 columns', `${line('I', 0, 'a.go', 'x'.repeat(41))}panic: x\n`],
    ['lines that are cut at one width', SAMPLE.replace(/^(.{100}).+/gm, '$1')],
    ['JSON that is cut at one width', run('json').replace(/^(.{100}).+/gm, '$1')],
  ])('stays as it is: %s', async (_, text) => {
    expect((await scan(text)).hardWrapping).toBeUndefined();
  });
});
