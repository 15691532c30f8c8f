import { describe, expect, it } from 'vitest';
import { line, trace } from '../unit/support';
import { startClient } from './client';
import { SAMPLE } from './logs';

const HEADER = 'Trace[873771818]';

describe('a link in an explanation', () => {
  async function linked(text, needle) {
    const log = (await startClient()).open(text);
    return { log, link: (await log.custom('explain', { at: log.positionOf(needle) })).record.link };
  }

  it('leads to its record after lines are deleted and added', async () => {
    const { log, link } = await linked(SAMPLE, HEADER);
    log.edit(0, SAMPLE.indexOf('\n', 3000) + 1, '');
    expect((await log.custom('place', link)).range.start.line).toBe(log.positionOf(HEADER).line);
    log.edit(0, 0, line('I', 0, 'a.go', 'earlier').repeat(300));
    expect((await log.custom('place', link)).range.start.line).toBe(log.positionOf(HEADER).line);
    expect((await log.custom('explain', link)).title).toMatch(/^etcd stalled/);
  });

  it('says that the log changed, and does not take another record of the same time', async () => {
    const [first, second] = ['one', 'two'].map((name) => line('E', 0, 'a.go', `${name} is lost`));
    const { log, link } = await linked(first + second, 'one');
    log.edit(0, first.length, '');
    await expect(log.custom('place', link)).rejects.toThrow('The log has changed');
    expect(await log.custom('explain', link)).toBeNull();
  });
});

describe("an incident's filtered view", () => {
  const update = (end, ms) => trace(end, ms, `"Update" url:/api/v1/pods/p${ms},verb:PUT`, 'Txn call completed');
  const START = line('I', 0, 'a.go', 'hello');

  async function filtered(change = (criterion) => criterion) {
    const log = (await startClient()).open(START + update(10, 900) + update(10.1, 1000));
    const { choices } = await log.custom('filterChoices');
    const criterion = change(choices.find((choice) => choice.criterion.by === 'incident').criterion);
    const { uri } = await log.custom('filter', { criteria: [criterion], context: 0 });
    const records = async () => (await log.custom('viewText', { uri })).match(/ END$/gm)?.length ?? 0;
    return { log, uri, records };
  }

  it.each([
    ['as it is stored now', undefined],
    ['as the first release stored it', ({ by, source, record }) => ({ by, source, record })],
  ])('grows with the incident past a new best record, %s', async (_, change) => {
    const { log, records } = await filtered(change);
    expect(await records()).toBe(2);
    log.append(update(10.2, 3000));
    expect(await records()).toBe(3);
  });

  it('keeps its incident after earlier lines are deleted, and says so when that has gone', async () => {
    const { log, uri, records } = await filtered();
    log.edit(0, START.length, '');
    expect(await records()).toBe(2);
    log.edit(0, log.text.length, update(50, 700) + update(50.1, 800) + update(50.2, 900));
    const [lens] = await log.client.open('', uri).ask('codeLens');
    expect([await records(), lens.command.title]).toEqual([0, expect.stringMatching('an incident that has gone')]);
  });
});
