import { describe, expect, it } from 'vitest';
import { line } from '../unit/support';
import { startClient } from './client';
import { FORMS } from './logs';

const UID = 'c065d7a5-1e7d-4a1b-8e46-db7a8d8b62e2';
const LOG = [
  `"Started" pod="shop/web-1" podUID="${UID}"`,
  '"Started" pod="shop/web-10"',
  `"Cleaned up" podUID="${UID}"`,
  'Get "/api/v1/namespaces/shop/pods/web-1": gone',
]
  .map((message, n) => line('I', n, 'a.go', message))
  .join('');

describe.each(['plain', 'docker'])('in a %s log', (form) => {
  it("Find References on a pod's name gives its history", async () => {
    const log = (await startClient()).open(FORMS[form](LOG));
    for (const needle of ['shop/web-1', /(?<=pods\/)web-1/]) {
      const places = await log.ask('references', {
        position: log.positionOf(needle),
        context: { includeDeclaration: true },
      });
      expect(places.map(({ range }) => `${range.start.line} ${log.model.getText(range)}`)).toEqual([
        '0 web-1',
        `2 ${UID}`,
        '3 web-1',
      ]);
    }
  });

  it('the name under the cursor leads to a table whose rows lead to their records', async () => {
    const log = (await startClient()).open(FORMS[form](LOG));
    expect(await log.custom('nameAt', { at: log.positionOf('Started') })).toBeNull();
    const name = await log.custom('nameAt', { at: log.positionOf('web-1') });
    const { rows } = await log.custom('answer', { kind: 'history', name });
    const links = rows.map((cells) => cells.flatMap(({ labels }) => labels).find(({ action }) => action).action.link);
    const places = await Promise.all(links.map((link) => log.custom('place', link)));
    expect(places.map(({ range }) => range.start.line)).toEqual([0, 2, 3]);
  });
});
