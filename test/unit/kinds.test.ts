import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ENTRIES, KINDS, RULES } from '../../server/src';
import { investigate, line, run, SAMPLE } from './support';

const FAILED_REQUESTS = line('I', 0, 'httplog.go', '"HTTP" verb="GET" URI="/api" latency="1ms" resp=500').repeat(3);

describe.each(Object.keys(KINDS))('the kind %s', (kind) => {
  const messages = ENTRIES.filter((entry) => entry.kind === kind);

  it('has no second rule', () => {
    expect(RULES.filter((rule) => rule.kinds.includes(kind))).toHaveLength(1);
  });

  it('lists the causes that its messages give', () => {
    expect(KINDS[kind].causeCodes ?? []).toEqual(expect.arrayContaining(messages.flatMap(({ cause }) => cause ?? [])));
  });

  it('is found in a sample of its messages, or in a recorded run', async () => {
    for (const texts of [...messages.map(({ sample }) => `${sample}\n`), ...recordedRuns(), FAILED_REQUESTS])
      if ((await investigate(texts)).incidents.some((incident) => incident.kind === kind)) return;
    expect.fail('Give the kind messages, or a rule and a run in fixtures/runs that shows it.');
  });
});

/** The texts of each run's logs. */
function recordedRuns() {
  const folder = new URL('../fixtures/runs/', import.meta.url);
  const names = fs.readdirSync(folder).filter((name) => !name.endsWith('.md'));
  const logsOf = (name) => fs.readdirSync(new URL(name, folder)).map((file) => run(name, file.replace(/\.log$/, '')));
  return [[SAMPLE], ...names.map(logsOf)];
}
