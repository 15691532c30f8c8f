import { expect, it } from 'vitest';
import { GENERATED, regenerate } from '../../scripts/generated.mjs';

it.each(Object.keys(GENERATED))('%s is up to date', async (name) => {
  const { current, wanted } = await regenerate(name);
  expect(current, 'Run "npm run generate"').toBe(wanted);
});
