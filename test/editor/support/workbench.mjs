// What a user does in the workbench, as functions.
import assert from 'node:assert/strict';
import path from 'node:path';
import { eventually } from './eventually.mjs';

const OFFER_LIMIT_MS = 60_000;
const REOPEN_AFTER_MS = 3_000;

/** Encodes a file's name as the editor does in a URI. */
const inUri = (name) =>
  encodeURIComponent(name).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** @param {import('playwright-core').Page} page */
export function workbenchActions(page, folder) {
  const picker = page.locator('.quick-input-widget');
  const input = picker.locator('.quick-input-box input');

  /** Waits until a picker or a menu offers `item`. They list only what applies when they open, so this reopens them. */
  async function openUntilOffered(item, open, close) {
    const deadline = Date.now() + OFFER_LIMIT_MS;
    for (;;) {
      await open();
      try {
        return await item.waitFor({ timeout: REOPEN_AFTER_MS });
      } catch (error) {
        if (error.name !== 'TimeoutError' || Date.now() > deadline) throw error;
        await close();
      }
    }
  }

  /** Types into the picker and chooses a row by key. Late results redraw the rows, which could swallow a click. */
  async function chooseRow(query, label) {
    const has = page.locator('.label-name', { hasText: label });
    await openUntilOffered(
      picker.locator('.monaco-list-row', { has }).first(),
      async () => {
        await page.keyboard.press('F1');
        await input.fill(query);
      },
      () => input.press('Escape'),
    );
    const focused = picker.locator('.monaco-list-row.focused', { has });
    for (let steps = 0; !(await focused.isVisible()); steps++) {
      if (steps > (await picker.locator('.monaco-list-row').count())) throw new Error(`The picker lost ${label}.`);
      await input.press('ArrowDown');
    }
    await input.press('Enter', { noWaitAfter: true });
  }

  /** Waits for the file's own text: its tab is active earlier, while the editor still holds the previous file. */
  async function waitForFile(name) {
    const group = page.locator('.editor-group-container', {
      has: page.locator('.tab.active', { hasText: path.basename(name) }),
    });
    const text = group.locator(`.monaco-editor[data-uri*="/${inUri(path.basename(name))}"] .view-line`);
    await text.first().waitFor({ state: 'attached' });
  }

  /** The bulb follows the cursor after a moment, and a menu opened before then closes again. So this waits for it. */
  async function clickLightBulb() {
    const bulb = page.locator('.glyph-margin-widgets [class*="lightbulb"]');
    const top = async (element) => (await element.boundingBox())?.y;
    await eventually(async () => assert.equal(await top(bulb), await top(page.locator('.active-line-number'))));
    await bulb.click();
  }

  const position = page.locator('[id="status.editor.selection"]');

  return {
    waitForFile,

    /** The content of a webview; the first, unless an index is given. */
    webview: (index = 0) =>
      page.locator('iframe.webview.ready').nth(index).contentFrame().frameLocator('#active-frame'),

    /** Opens a file, absolute or relative to the folder, through Go to File. */
    async openFile(name) {
      await chooseRow(path.resolve(folder ?? '.', name), path.basename(name));
      await waitForFile(name);
    },

    /** Runs a command from the palette, by its whole title, with or without its category. */
    async runCommand(title) {
      const literal = title.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      await chooseRow(`>${title}`, new RegExp(`(^|: )${literal}(\\.\\.\\.|…)?$`, 'i'));
    },

    async reload() {
      await Promise.all([page.waitForEvent('load'), this.runCommand('Developer: Reload Window')]);
    },

    async closeAll() {
      await this.runCommand('Close All Editor Groups');
      await eventually(async () => assert.equal(await page.locator('.tab').count(), 0));
    },

    explorerItem: (hasText) => page.locator('.explorer-item', { hasText }),

    /** The verdict in the status bar. */
    verdict: (hasText) => page.locator('.statusbar-item[id$="klogAnalyzer.verdict"]', { hasText }),

    /** Chooses from an element's context menu, by key, because a menu ignores a click just after it has opened. */
    async chooseFromMenu(element, name) {
      const item = page.getByRole('menuitem', { name });
      await openUntilOffered(
        item,
        () => element.click({ button: 'right' }),
        () => page.keyboard.press('Escape'),
      );
      await item.hover();
      await page.keyboard.press('Enter');
    },

    /** Compares two logs by selecting them in the Explorer. */
    async compare(good, bad) {
      await this.explorerItem(good).click();
      await page.locator('[id="status.editor.mode"]', { hasText: 'Kubernetes klog' }).waitFor();
      await this.explorerItem(bad).click({ modifiers: ['ControlOrMeta'] });
      await this.chooseFromMenu(this.explorerItem(bad), 'Compare Two Runs');
      await picker.locator('.monaco-list-row', { hasText: good }).click();
    },

    /** Opens the light bulb's menu and focuses the row `title`. It clicks again if a late lens has moved the bulb. */
    async openLightBulb(title) {
      const rows = page.locator('.action-widget .monaco-list-row');
      const item = rows.filter({ hasText: title });
      await openUntilOffered(item, clickLightBulb, () => page.keyboard.press('Escape'));
      const focused = item.and(page.locator('.focused'));
      for (let steps = 0; !(await focused.isVisible()); steps++) {
        if (steps > (await rows.count())) throw new Error(`The menu lost ${title}.`);
        await page.keyboard.press('ArrowDown');
      }
    },

    /** Line and column are 1-based. */
    async goToLine(line, column = 1) {
      await chooseRow(`:${line}:${column}`, new RegExp(`line ${line}\\b`, 'i'));
      await position.filter({ hasText: `Ln ${line},` }).waitFor();
    },

    /** The cursor's place as the status bar gives it: 1-based, with a tab counting as several columns. */
    async cursor() {
      // The status bar follows the cursor in the next frame.
      await page.evaluate('new Promise(requestAnimationFrame)');
      const text = await position.innerText();
      const match = /Ln (\d+), Col (\d+)/.exec(text);
      if (!match) throw new Error(`The status bar shows no single cursor: "${text}".`);
      return { line: Number(match[1]), column: Number(match[2]) };
    },

    screenshot: (file, clip) => page.screenshot({ path: file, clip }),
  };
}
