import { setTimeout as sleep } from 'node:timers/promises';

const LIMIT_MS = 30_000;

/** Retries `check` until its assertions hold, and returns its result. */
export async function eventually(check) {
  const deadline = Date.now() + LIMIT_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
