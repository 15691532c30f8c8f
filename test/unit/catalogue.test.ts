import { describe, expect, it } from 'vitest';
import { ENTRIES, KINDS, matchRecord, WEBHOOK_CAUSES } from '../../server/src';
import { scan } from './support';

const idsFor = async (text: string) => matchRecord((await scan(text)).record(0)).map(({ entry }) => entry.id);

describe('the catalogue', () => {
  it.each(ENTRIES.map((entry) => [entry.id, entry]))(
    'matches the sample of %s, and not its near miss',
    async (id, entry) => {
      expect(await idsFor(entry.sample)).toContain(id);
      if (entry.nearMiss) expect(await idsFor(entry.nearMiss)).not.toContain(id);
    },
  );

  it('has no id twice', () => {
    expect(new Set(ENTRIES.map((entry) => entry.id)).size).toBe(ENTRIES.length);
  });

  it('suggests no command that changes a cluster', () => {
    const advice = [...ENTRIES, ...Object.values(KINDS), ...Object.values(WEBHOOK_CAUSES)];
    const commands = advice.flatMap(({ checks = [] }) => checks.flatMap(({ command }) => command ?? []));
    const changes =
      /\s(?:apply|create|delete|edit|patch|replace|scale|drain|cordon|restart|exec|defrag|compact|disarm|put|del|rm)\s/;
    expect(commands.length).toBeGreaterThan(20);
    expect(commands.filter((command) => changes.test(` ${command.replace(/can-i.*/, '')} `))).toEqual([]);
  });
});
