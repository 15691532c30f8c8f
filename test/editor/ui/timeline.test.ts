import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { startEditor } from '../support/editor.mjs';
import { eventually } from '../support/eventually.mjs';
import { clickLens } from '../support/lens';
import { FLATTENED, folderWith, lineOf, SAMPLE } from '../support/logs';

const HOSTILE = '<img src=x onerror=alert(1)> [run](command:workbench.action.closeAllEditors)';
const LOG = `${SAMPLE}E1225 08:55:00.000000       1 mine.go:1] ${HOSTILE}\n`;
const PATCH = 'Trace[458010988]: "Patch"';
const LONG_NAME = 'validate.a-very-long-name-that-no-label-has-room-for.policy.example.com';

function failures(name, ...seconds) {
  const error = `failed calling webhook "${name}": Post "https://hook.shop.svc:443/check": dial tcp 10.0.0.9:443: connect: connection refused`;
  return seconds.map(
    (second) =>
      `W1225 09:30:${second}.000000       1 dispatcher.go:210] Failed calling webhook, failing open ${name}: ${error}\n`,
  );
}

const HOOKS = [...failures('early.test', 10, 11), ...failures(LONG_NAME, 40, 43, 46, 49)].join('');

describe('The timeline', () => {
  let editor, page, folder;
  const find = (selector, hasText?) => editor.webview().locator(selector, { hasText });
  const chart = () => editor.webview().getByRole('application');
  const selectedLine = async () => Number(/\d+/.exec(await find('.place').innerText())[0]);
  const activeTab = (hasText) => page.locator('.editor-group-container.active .tab.active', { hasText }).waitFor();

  /** The visible range. The page writes it in the frame after a change. */
  async function view() {
    const slider = find('[role=slider][aria-valuetext]');
    await slider.evaluate(() => new Promise(requestAnimationFrame));
    return slider.getAttribute('aria-valuetext');
  }

  async function focusLog() {
    const name = /^(api|flat|hooks)\.log/;
    await page.locator('.tab', { hasText: name }).first().click();
    await activeTab(name);
  }

  /** Goes by the tab. The editor only polls a page's focus, so it misses a focus that left and came back quickly. */
  async function focusChart() {
    await page.locator('.tab', { hasText: 'Timeline' }).click();
    await activeTab('Timeline');
    await chart().focus();
  }

  async function changesView(action) {
    const before = await view();
    await action();
    await eventually(async () => assert.notEqual(await view(), before));
  }

  /** Also waits for the bars of the new view, which come later. The legend is drawn anew once they are there. */
  async function loadsView(action) {
    const entry = await find('.legend li').first().elementHandle();
    await changesView(action);
    await entry.waitForElementState('hidden');
  }

  /** Moves the mouse down the lanes until the tooltip names a request other than the selected one. */
  async function pointAtBar(text) {
    const box = await chart().boundingBox();
    for (let y = 50; y < box.height; y += 12) {
      await page.mouse.move(box.x + box.width * 0.75, box.y + y);
      if (await find('.tooltip', text).isVisible()) return;
    }
    assert.fail(`No bar has a tooltip with ${text}.`);
  }

  before(async () => {
    folder = folderWith({ 'api.log': LOG, 'flat.log': FLATTENED, 'hooks.log': HOOKS });
    editor = await startEditor({ folder, settings: { 'klogAnalyzer.showFlattenedNotice': false } });
    page = editor.page;
    // A file named at the start would open again on a reload, over the timeline.
    await editor.openFile('api.log');
    await page.locator('[id="status.problems"]', { hasText: /[1-9]/ }).waitFor();
    await editor.runCommand('Show Timeline');
    await find('.incident').waitFor();
  });

  after(() => editor?.stop());

  it("follows the editor's cursor, and shows the request's waterfall", async () => {
    await focusLog();
    await loadsView(() => editor.goToLine(lineOf(LOG, PATCH) + 3));
    await eventually(async () => assert.equal(await selectedLine(), lineOf(LOG, PATCH) + 1));
    await find('.waterfall li', 'validate.policy.example.com').waitFor();
  });

  it('reveals a clicked bar, keeps the keyboard, and goes to the record on Enter', async () => {
    await focusChart();
    await loadsView(() => page.keyboard.press('f'));
    await find('.legend', 'Webhook').waitFor();
    await pointAtBar(/PUT.*db-settings/);
    await page.mouse.down();
    await page.mouse.up();
    const line = lineOf(LOG, 'Trace[1196910991]: "Update"') + 1;
    await find('.place', `line ${line}`).waitFor();
    await page
      .locator('.active-line-number', { hasText: String(line) })
      .first()
      .waitFor();
    await page.keyboard.press('ArrowUp');
    await eventually(async () => assert.notEqual(await selectedLine(), line));
    const previous = await selectedLine();
    await page.keyboard.press('Enter');
    await eventually(async () => assert.equal((await editor.cursor()).line, previous));
    // The record is selected until the jump ends, and the jump's last step takes the keyboard.
    await page.locator('[id="status.editor.selection"]', { hasNotText: 'selected' }).waitFor();
  });

  it('zooms and pans by wheel, drag and keys', async () => {
    await focusChart();
    await chart().hover();
    await changesView(() => page.mouse.wheel(0, -200));
    await changesView(async () => {
      const { x, y } = await chart().boundingBox();
      await page.mouse.down();
      await page.mouse.move(x + 200, y + 100, { steps: 3 });
      await page.mouse.up();
    });
    for (const key of ['ArrowLeft', '-', '0']) await changesView(() => page.keyboard.press(key));
  });

  it('measures by dragging, and moves with the brush', async () => {
    const box = await chart().boundingBox();
    const dragFrom = async (x, y) => {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 90, y, { steps: 3 });
      await page.mouse.up();
    };
    const whole = await view();
    await dragFrom(box.x + box.width / 2, box.y + 8);
    assert.equal(await view(), whole);
    await changesView(() => page.keyboard.press('f'));
    const strip = await find('[role=slider]').boundingBox();
    await changesView(() => dragFrom(strip.x + strip.width * 0.15, strip.y + strip.height / 2));
    await chart().press('0');
  });

  it('filters by kind, and regroups its lanes', async () => {
    await find('[role=tab]', 'List').click();
    await editor.webview().getByLabel('Kind of incident').selectOption('etcd-slow');
    await eventually(async () => assert.equal(await find('.items .bar').count(), 7));
    await editor.webview().getByLabel('Lanes').selectOption('verb');
    await editor.webview().getByLabel('Kind of incident').selectOption('');
    await eventually(async () => assert.equal(await find('.items .bar').count(), 26));
    await editor.webview().getByLabel('Lanes').selectOption('client');
  });

  it('zooms to an incident from its lens', async () => {
    await focusLog();
    await editor.goToLine(lineOf(LOG, 'Trace[873771818]: "Patch"') + 1);
    await find('.items [aria-selected=true]', 'PATCH').waitFor();
    await clickLens(editor, { title: 'Timeline', beside: 'etcd stalled' }, async () =>
      assert.match(await view(), /^08:54:32/),
    );
    await chart().press('0');
  });

  it('sorts the breakdown', async () => {
    await find('[role=tab]', 'Breakdown').click();
    // The whole log's figures replace the tables, and would swallow a click on them.
    await find('.breakdown p', '26 logged requests').waitFor();
    await find('#sort-client-name').click();
    const names = await find('table').first().locator('td button').allInnerTexts();
    assert.ok(names.length > 2);
    assert.deepEqual(
      names,
      names.toSorted((a, b) => a.localeCompare(b)),
    );
  });

  it('filters, and keeps log text as text', async () => {
    await find('[role=tab]', 'List').click();
    await find('input').fill('onerror');
    await eventually(async () => assert.equal(await find('.items .bar').count(), 0));
    await find('.items .mark', '<img').click();
    await find('[role=tab]', 'Details').click();
    await find('h2', HOSTILE).waitFor();
    assert.equal(await find('img, a').count(), 0);
  });

  it('keeps its view, filter and selection when hidden, and over a reload', async () => {
    // The view is saved once it rests, just before it is loaded.
    await loadsView(() => chart().press('w'));
    const before = await view();
    const isAsBefore = async () => {
      await find('h2', HOSTILE).waitFor();
      assert.equal(await view(), before);
      assert.equal(await find('input').inputValue(), 'onerror');
    };
    await editor.runCommand('New Untitled Text File');
    await page.locator('.tab.active', { hasText: 'Untitled' }).waitFor();
    await page.locator('.tab', { hasText: 'Timeline' }).click();
    await isAsBefore();
    await editor.reload();
    await isAsBefore();
  });

  it('follows an edit', async () => {
    await focusLog();
    // The record is out of sight, so the view first moves to the cursor.
    await changesView(() => editor.goToLine(lineOf(LOG, 'mine.go') + 1, 42));
    const before = await view();
    await page.keyboard.type('edited ');
    await find('h2', `edited ${HOSTILE}`).waitFor();
    assert.equal(await view(), before);
    await page.keyboard.press('ControlOrMeta+s');
    await eventually(async () => assert.equal(await page.locator('.tab.dirty').count(), 0));
  });

  it('jumps both ways in a flattened log', async () => {
    await editor.closeAll();
    await editor.openFile('flat.log');
    await editor.verdict('flat.log: ').waitFor();
    await editor.runCommand('Show Timeline');
    await find('.incident').waitFor();
    await focusLog();
    await loadsView(() => editor.goToLine(1, FLATTENED.indexOf(PATCH) + 1));
    await find('.fields', 'ded0117f').waitFor();
    await focusChart();
    await page.keyboard.press('ArrowDown');
    await find('.fields', '95600989').waitFor();
    await page
      .locator('.view-line', { hasText: /Trace\[1196910991\]/ })
      .first()
      .waitFor();
  });

  it('gives each subject a lane, and says which incident is ongoing', async () => {
    await editor.closeAll();
    await editor.openFile('hooks.log');
    await page.locator('.statusbar-item', { hasText: 'failed webhook calls' }).waitFor();
    await editor.runCommand('Show Timeline');
    await find('.ongoing').waitFor();
    await find('.legend', 'Ongoing').waitFor();
    assert.equal(await editor.webview().getByLabel('Lanes').isVisible(), false);

    // A change of view hides the tooltip, so point again until it shows.
    const pointAtLabel = (y, name) =>
      eventually(async () => {
        await chart().hover({ position: { x: 30, y } });
        assert.ok(await find('.tooltip', name).isVisible());
      });
    await pointAtLabel(35, LONG_NAME);
    // The second lane is still there, though its incident is out of view.
    await pointAtLabel(65, 'early.test');
    await changesView(() => chart().click({ position: { x: 30, y: 65 } }));
    await find('.fields', 'webhook early.test').waitFor();
    assert.equal(await find('.ongoing').count(), 0);

    await loadsView(() => chart().press('0'));
    await find('[role=tab]', 'List').click();
    await find('.items .band', `ongoing · webhook ${LONG_NAME}`).waitFor();
    await find('[role=tab]', 'Details').click();
    await chart().press('n');
    await find('.ongoing').waitFor();
  });

  it('keeps its selection when a growing file pushes the cursor along', async () => {
    await focusLog();
    await editor.goToLine(1, 2);
    await find('.fields', 'webhook early.test').waitFor();
    await page.keyboard.press('ControlOrMeta+End');
    await find('.details', 'Select an incident').waitFor();
    await editor.webview().getByLabel('Go to the worst incident').click();
    await find('.ongoing').waitFor();
    await focusLog();
    for (const second of [52, 55]) {
      fs.appendFileSync(path.join(folder, 'hooks.log'), failures(LONG_NAME, second)[0]);
      await find('.ongoing', `last at 09:30:${second}`).waitFor();
    }
  });

  it('shows a tab in place of the chart in a small panel, and goes back', async () => {
    await page.setViewportSize({ width: 900, height: 700 });
    await find('[role=tab][aria-selected=true]', 'Chart').waitFor();
    await find('[role=tab]', 'List').click();
    await chart().waitFor({ state: 'hidden' });
    const row = find('.items li').first();
    await row.waitFor();
    assert.ok(await row.evaluate((node) => node.getBoundingClientRect().bottom <= innerHeight));
    await find('[role=tab]', 'Chart').click();
    await chart().waitFor();
    await row.waitFor({ state: 'hidden' });
  });
});
