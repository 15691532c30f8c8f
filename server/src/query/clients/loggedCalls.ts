import type { HttpCall } from '../../observe/httpTiming';
import { hashOf } from '../../util/textHash';

/**
 * The requests that have an httplog line, to recognise their audit events by. A line of an old release has no audit id,
 * and is recognised by its URL and the second in which it ended.
 */
export class LoggedCalls {
  /** By key, how many lines no audit event has taken yet. */
  readonly #counts = new Map<number, number>();

  add({ auditId, uri }: HttpCall, time: number): void {
    const key = keyOf(auditId || moment(uri, time));
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  has({ auditId }: HttpCall): boolean {
    return this.#counts.has(keyOf(auditId));
  }

  /** Whether an audit event has a line. Each line answers for one event. */
  take({ auditId, uri }: HttpCall, time: number): boolean {
    if (this.#counts.size === 0) return false;
    for (const text of [auditId, moment(uri, time), moment(uri, time + 1000), moment(uri, time - 1000)]) {
      const key = keyOf(text);
      const count = this.#counts.get(key);
      if (!count) continue;
      this.#counts.set(key, count - 1);
      return true;
    }
    return false;
  }
}

function moment(uri: string, time: number): string {
  return `${Math.floor(time / 1000)} ${uri}`;
}

/** Two hashes in one number, as one would collide among a million requests. */
export function keyOf(text: string): number {
  return hashOf(text) * 2 ** 23 + (hashOf(` ${text}`) >>> 7);
}
