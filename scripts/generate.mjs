// Rewrites the generated parts of the project. Usage: npm run generate
import fs from 'node:fs';
import path from 'node:path';
import { GENERATED, regenerate, root } from './generated.mjs';

for (const name of Object.keys(GENERATED)) {
  const { current, wanted } = await regenerate(name);
  if (current === wanted) continue;
  fs.writeFileSync(path.join(root, name), wanted);
  console.log(`Wrote ${name}`);
}
