import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ENTRIES, FINDERS, KINDS, Matcher, WEBHOOK_CAUSES } from '../../server/src';
import { line, scan } from './support';

const recordOf = async (text: string) => (await scan(text)).record(0);
const idsFor = async (text: string, matcher: Matcher) =>
  matcher.match(await recordOf(text)).map(({ entry }) => entry.id);

describe('the catalogue', () => {
  const matcher = new Matcher(ENTRIES);
  const reversed = new Matcher(ENTRIES.toReversed());

  it.each(ENTRIES.map((entry) => [entry.id, entry]))(
    'lets %s win its sample, and not its near miss',
    async (id, entry) => {
      const ids = await idsFor(entry.sample, matcher);
      expect(ids[0]).toBe(id);
      expect(await idsFor(entry.sample, reversed)).toEqual(ids);
      if (entry.nearMiss) expect(await idsFor(entry.nearMiss, matcher)).not.toContain(id);
    },
  );

  it.each([
    ['etcd-timeout', '[too old resource version: 1 (2), etcdserver: request timed out]'],
    ['etcd-timeout', 'unable to retrieve the complete list of server APIs: a/v1: etcdserver: request timed out'],
    ['etcd-timeout', 'pods is forbidden: User "x" cannot list pods: etcdserver: request timed out'],
    ['etcd-leader-changed', 'etcdserver: request timed out, possibly due to previous leader failure'],
    ['conversion-webhook-failed', 'storage is (re)initializing: conversion webhook for a/v1, Kind=B failed: EOF'],
    ['webhook-denied', 'admission webhook "a.test" denied the request: etcdserver: request timed out'],
    ['too-many-files', 'error dialing backend: dial tcp 10.0.0.1:10250: socket: too many open files'],
    ['too-many-requests', "couldn't get resource list for a/v1: the server has received too many requests"],
    ['pod-over-quota', '[the object has been modified, pods "a" is forbidden: exceeded quota: q]'],
  ])('blames %s for "%s"', async (id, error) => {
    expect(await idsFor(line('E', 0, 'a.go', `step failed: ${error}`), matcher)).toEqual([id]);
  });

  it('gives the sort `harmless` to the routine errors, and no others', () => {
    const quotable = ENTRIES.filter((entry) => entry.quotable);
    const routine = quotable.filter(({ kind, routineForMs }) => !kind || routineForMs);
    expect(quotable.filter((entry) => entry.quotable === 'harmless')).toEqual(routine);
  });

  it.each([
    '"Event occurred" message="container ended: Observed a panic: boom"',
    '"Patch status for pod" patch="PostStartHook \\"a\\" failed: timed out"',
  ])("takes no fault from an Info line that passes on a container's last words: %s", async (message) => {
    expect(await idsFor(line('I', 0, 'a.go', message), matcher)).toEqual([]);
    expect(await idsFor(line('E', 0, 'a.go', message), matcher)).not.toEqual([]);
  });

  it('has no id twice', () => {
    expect(new Set(ENTRIES.map((entry) => entry.id)).size).toBe(ENTRIES.length);
  });

  it('overrides only entries that exist, and never in a circle', () => {
    const overridesOf = new Map(ENTRIES.map(({ id, overrides = [] }) => [id, overrides]));
    const follow = (id: string, path: string[]) => {
      expect(overridesOf.has(id), id).toBe(true);
      expect(path).not.toContain(id);
      for (const other of overridesOf.get(id)) follow(other, [...path, id]);
    };
    for (const { id } of ENTRIES) follow(id, []);
  });

  it('suggests no command that changes a cluster', () => {
    const kinds = Object.values(KINDS).flatMap((kind) => [kind, ...Object.values(kind.byCause ?? {})]);
    const checks = [...ENTRIES, ...kinds, ...Object.values(WEBHOOK_CAUSES)].flatMap(({ checks = [] }) => checks);
    checks.push(...FINDERS.map(({ check }) => check));
    const commands = checks.flatMap(({ command = [], fallbacks = [] }) => fallbacks.concat(command));
    const changes =
      /\s(?:apply|create|delete|edit|patch|replace|scale|drain|cordon|restart|exec|defrag|compact|disarm|put|del|rm)\s/;
    expect(commands.length).toBeGreaterThan(20);
    expect(commands.filter((command) => changes.test(` ${command.replace(/can-i.*/, '')} `))).toEqual([]);
  });
});

describe('the matcher', () => {
  const entry = (id: string, pattern: RegExp, more = {}) => ({ id, pattern, harm: 'real', ...more });
  const MESSAGE = 'sync failed: disk is full';

  it.each([
    ['the match that starts first', [entry('b', /sync failed/), entry('a', /disk is full/)], ['b']],
    ['the longer of two that start together', [entry('b', /sync failed/), entry('a', /sync/)], ['b']],
    ['a specific entry over a general one', [entry('b', /full/), entry('a', /sync/, { general: true })], ['b']],
    ['an entry that overrides another', [entry('b', /full/, { overrides: ['a'] }), entry('a', /sync/)], ['b']],
    ['an exclusive entry alone', [entry('b', /full/, { exclusive: true }), entry('a', /sync/)], ['b']],
    ['a message, then the error it quotes', [entry('b', /full/), entry('a', /sync/, { quotable: 'etcd' })], ['b', 'a']],
    [
      'the more telling sort of error',
      [entry('b', /full/, { quotable: 'host' }), entry('a', /sync/, { quotable: 'other' })],
      ['b'],
    ],
    ["an entry of the record's source file", [entry('b', /full/), entry('a', /sync/, { files: ['other.go'] })], ['b']],
  ])('takes %s, in either order', async (_, entries, ids) => {
    for (const ordered of [entries, entries.toReversed()])
      expect(await idsFor(line('E', 0, 'sync.go', MESSAGE), new Matcher(ordered))).toEqual(ids);
  });

  it.each(['I', 'W', 'E', 'F'])('tries an entry at level %s', async (level) => {
    expect(await idsFor(line(level, 0, 'a.go', MESSAGE), new Matcher([entry('a', /disk is full/)]))).toEqual(['a']);
  });

  it('leaves Info records alone where an entry asks for that', async () => {
    const matcher = new Matcher([entry('a', /disk is full/, { atInfo: 'never' })]);
    expect(await idsFor(line('I', 0, 'a.go', MESSAGE), matcher)).toEqual([]);
    expect(await idsFor(line('W', 0, 'a.go', MESSAGE), matcher)).toEqual(['a']);
  });

  it('refuses a pattern that can match without literal text', () => {
    expect(() => new Matcher([entry('a', /full|\d+/)])).toThrow('needs some literal text');
  });

  it('finds what trying every pattern finds', async () => {
    const word = fc.string({ unit: fc.constantFrom(...'abB'), minLength: 1, maxLength: 3 });
    const part = fc.oneof(
      word,
      fc.tuple(word, word).map(([a, b]) => `(?:${a}|${b})`),
      fc.tuple(word, fc.constantFrom('?', '*', '+', '{0,2}')).map((parts) => parts.join('')),
      word.chain((text) => fc.constantFrom(`(${text})?`, `(?!${text})`, `(?<!${text})`, `(?:${text}|)`, `[${text}]`)),
    );
    const pattern = fc
      .tuple(fc.array(part, { maxLength: 2 }), word, fc.array(part, { maxLength: 2 }), fc.constantFrom('', 'i'))
      .map(([before, literal, after, flags]) => new RegExp([...before, literal, ...after].join(''), flags));
    const message = fc.string({ unit: fc.constantFrom(...'aabbABé-'), minLength: 1, maxLength: 14 });
    const property = fc.asyncProperty(fc.array(pattern, { minLength: 1 }), message, async (patterns, text) => {
      const record = await recordOf(line('E', 0, 'a.go', text));
      // Each entry in turn overrides the rest, so that it wins whenever it is found.
      const ids = patterns.map((_, n) => String(n));
      for (const id of ids) {
        const overrides = ids.filter((other) => other !== id);
        const entries = patterns.map((each, n) => entry(ids[n], each, ids[n] === id ? { overrides } : {}));
        expect(new Matcher(entries).match(record)[0]?.entry.id === id).toBe(patterns[id].test(text));
      }
    });
    await fc.assert(property, { numRuns: 1000, seed: 1 });
  });
});
