import { eventually } from './eventually.mjs';

/**
 * Clicks the lens `title`, on the line of lenses that also says `beside`, and waits until `check` holds.
 *
 * The editor first shows a lens as plain text, so this waits for a link. Just after a scroll, that link may still hold a
 * command which the editor has dropped. Only the editor's error reveals that, so only then is the link clicked again.
 */
export async function clickLens({ page, runCommand }, { title, beside = title }, check) {
  const link = page.locator('.codelens-decoration:visible', { hasText: beside }).locator('a', { hasText: title });
  const dropped = page.locator('.notification-toast', { hasText: 'Actual command not found' });
  await link.click();
  await eventually(async () => {
    if (await dropped.isVisible()) {
      await runCommand('Clear All Notifications');
      await dropped.waitFor({ state: 'hidden' });
      await link.click();
    }
    await check();
  });
}
