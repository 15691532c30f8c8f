import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { TimeRange } from '../../protocol/common';
import { Column } from '../../util/column';
import { detach } from '../../util/strings';
import { periodOf, type Scope } from '../sweep';
import { eachServedRequest, type ServedRequest } from './servedRequests';

/** Scanners make up user agents and URLs without end. Past these limits, new ones are counted together. */
const MAX_CLIENTS = 10_000;
const MAX_RESOURCES = 200;
const OTHERS = '(others)';
const UNNAMED = '(unnamed)';

/** The requests of one client, summed up. */
export class Client {
  requests = 0;
  /** How many of them show their status. A trace does not. */
  answered = 0;
  /** Answers with 5xx, with 401 or 403, and with 429. */
  failed = 0;
  denied = 0;
  throttled = 0;
  /** Its slowest request, or its first if none has a time. */
  ref: Ref;
  slowestMs: number | undefined = undefined;
  readonly #resources = new Map<string, number>();
  readonly #durations = new Column(Float64Array);
  #timed = 0;

  constructor(
    readonly name: string,
    first: Ref,
  ) {
    this.ref = first;
  }

  /** False for the rows that stand for several clients. */
  get isNamed(): boolean {
    return this.name !== OTHERS && this.name !== UNNAMED;
  }

  add({ ref, resource, status, duration }: ServedRequest): void {
    this.requests++;
    if (status > 0) this.answered++;
    if (status >= 500) this.failed++;
    else if (status === 401 || status === 403) this.denied++;
    else if (status === 429) this.throttled++;
    const key = keyIn(this.#resources, resource, MAX_RESOURCES);
    this.#resources.set(key, (this.#resources.get(key) ?? 0) + 1);
    if (Number.isNaN(duration)) return;
    this.#durations.set(this.#timed++, duration);
    if (duration > (this.slowestMs ?? -1)) [this.slowestMs, this.ref] = [duration, ref];
  }

  get medianMs(): number | undefined {
    if (this.#timed === 0) return undefined;
    const sorted = new Float64Array(this.#timed).map((_, n) => this.#durations.get(n)).sort();
    return (sorted[(this.#timed - 1) >> 1] + sorted[this.#timed >> 1]) / 2;
  }

  topResources(count: number): { resource: string; requests: number }[] {
    return [...this.#resources]
      .sort((a, b) => b[1] - a[1])
      .slice(0, count)
      .map(([resource, requests]) => ({ resource, requests }));
  }
}

export interface Clients {
  /** Busiest first. */
  clients: Client[];
  /** How many requests were taken from each sort of record. */
  from: Record<ServedRequest['from'], number>;
  /** Undefined for the whole logs. */
  period: TimeRange | undefined;
}

/** Who sent the requests that the logs show. */
export async function clientsIn(investigation: Investigation, scope: Scope = {}): Promise<Clients> {
  const clients = new Map<string, Client>();
  const from = { httplog: 0, audit: 0, trace: 0 };
  await eachServedRequest(investigation, scope, (request) => {
    const name = keyIn(clients, request.client, MAX_CLIENTS);
    let client = clients.get(name);
    if (!client) clients.set(name, (client = new Client(name, request.ref)));
    client.add(request);
    from[request.from]++;
  });
  return {
    clients: [...clients.values()].sort((a, b) => b.requests - a.requests),
    from,
    period: scope.period && periodOf(investigation, scope),
  };
}

/** The key under which a name is counted. It is safe to keep. */
function keyIn(counts: ReadonlyMap<string, unknown>, name: string, most: number): string {
  if (counts.has(name)) return name;
  return name === '' ? UNNAMED : counts.size < most ? detach(name) : OTHERS;
}
