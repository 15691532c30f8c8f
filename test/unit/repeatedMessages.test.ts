// What a message means is cached for all logs. These tests check that the cache never shows.
import { expect, it } from 'vitest';
import { ObservedLog, TextSource } from '../../server/src';
import { line, scan, times } from './support';

/** A phrase is kept when it comes for the second time, and its meaning the third, so the fourth is from the cache. */
const REPEATS = 4;

function factsOf({ matches }: ObservedLog) {
  return matches.map(({ kind, entry, shape, values, subject, error, failure }) => ({
    kind,
    id: entry?.id,
    shape,
    values,
    subject,
    error,
    failure,
  }));
}

const refused = (seconds: number, host: string) =>
  line('E', seconds, 'sync.go', `"Sync failed" err="dial tcp ${host}:80: connect: connection refused" pod="shop/web"`);

it('tells apart messages that differ in any one character', async () => {
  const text = 'x'.repeat(200);
  const messages = Array.from(text, (_, at) => `${text.slice(0, at)}y${text.slice(at + 1)}`);
  const log = await scan(times(REPEATS, (n) => messages.map((message) => line('E', n, 'a.go', message)).join('')));
  expect(log.matches.map(({ shape }) => shape)).toEqual(Array.from({ length: REPEATS }, () => messages).flat());
});

it('reads one message differently at another level', async () => {
  const log = await scan(
    ['E', 'F', 'I'].map((level) => times(REPEATS, (n) => line(level, n, 'a.go', 'the spool is gone'))).join(''),
  );
  expect(log.matches.map(({ kind }) => kind)).toEqual([
    ...Array<string>(REPEATS).fill('other-error'),
    ...Array<string>(REPEATS).fill('process-exit'),
  ]);
});

it('reads one message differently from another source file', async () => {
  const message = 'failed calling webhook "a.example.com": failed to call webhook: context deadline exceeded';
  const log = await scan(times(REPEATS, (n) => line('E', n, 'dispatcher.go', message) + line('E', n, 'b.go', message)));
  expect(log.matches.map(({ failure }) => failure?.report)).toEqual(
    Array.from({ length: REPEATS }, () => ['twin', 'quote']).flat(),
  );
});

it('gives a cached message, and one that was pushed out, the meaning that it had at first', async () => {
  const repeated = times(REPEATS, (n) => refused(n, 'db'));
  const [first, ...later] = factsOf(await scan(repeated));
  expect(first).toMatchObject({ subject: { name: 'shop/web' }, error: { reason: 'db:80 refuses connections' } });
  expect(later).toEqual([first, first, first]);

  const others = 15_000;
  const log = await scan(times(others, (n) => refused(0, `host${n}`).repeat(2)) + repeated);
  const targets = log.matches.slice(0, -REPEATS).map(({ error }) => error?.target);
  expect(targets).toEqual(Array.from({ length: 2 * others }, (_, n) => `host${n >> 1}:80`));
  expect(factsOf(log).slice(-REPEATS)).toEqual([first, ...later]);
});

it('reads a record anew when the rest of its line arrives', async () => {
  const whole = refused(0, 'late');
  const cut = whole.indexOf(': connect');
  for (let n = 0; n < REPEATS; n++) {
    const source = new TextSource('test.log', whole.slice(0, cut));
    const log = new ObservedLog(source);
    await log.scan();
    expect(factsOf(log)).toMatchObject([{ error: { cause: undefined } }]);
    source.append(whole.slice(cut));
    await log.scan();
    expect(factsOf(log)).toMatchObject([{ error: { cause: 'connection-refused', target: 'late:80' } }]);
  }
});
