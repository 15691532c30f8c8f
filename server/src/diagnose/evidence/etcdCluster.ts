// etcd's members. Raft logs their ids and the apiserver their addresses, so names come from other lines.
import { withoutPort } from '../../observe/caller';
import { agreedValue } from '../../util/collections';
import type { LogEvent } from '../incident';
import type { Evidence } from './evidence';

export class EtcdCluster {
  /** How many members the logs show; 0 if they do not. */
  readonly size: number;
  /** By id, and by the `host:port` of a peer or client URL. */
  readonly #names = new Map<string, string>();
  readonly #peerAddresses = new Map<string, string>();
  readonly #byWriter = new Map<number, Set<string>>();
  readonly #endpoints = new Map<number, number>();

  constructor(events: Evidence['events']) {
    let listed = 0;
    for (const { match, writer } of [...events('process-start'), ...events('etcd-member')]) {
      const { id, ownName, peerUrl, clientUrl, cluster, servers } = match.values;
      if (id && peerUrl) this.#peerAddresses.set(id, addressOf(peerUrl));
      const pairs = cluster?.split(',').map((pair) => pair.split('=')) ?? [];
      for (const [name, url = ''] of pairs) this.#names.set(addressOf(url), name);
      listed = Math.max(listed, new Set(pairs.map(([name]) => name)).size, servers?.split(',').length ?? 0);
      if (servers) this.#endpoints.set(writer, servers.split(',').length);
      if (!ownName) continue;
      this.#byWriter.set(writer, (this.#byWriter.get(writer) ?? new Set<string>()).add(ownName));
      for (const key of [id, clientUrl && addressOf(clientUrl)]) if (key) this.#names.set(key, ownName);
    }
    // A member that was replaced has a new id, but mostly its old address.
    this.size = Math.max(listed, new Set(this.#peerAddresses.values()).size);
  }

  /** The name of the member with this id or client address, or else that id or address. */
  nameOf(key: string): string {
    const onHost = [...this.#names].filter(
      ([address]) => address.includes(':') && withoutPort(address) === withoutPort(key),
    );
    return (
      this.#names.get(key) ??
      this.#names.get(this.#peerAddresses.get(key) ?? '') ??
      agreedValue(onHost.map(([, name]) => name)) ??
      key
    );
  }

  /** How many members the apiserver that wrote an event may use, if its log says. */
  endpointsOf({ writer }: LogEvent): number | undefined {
    return this.#endpoints.get(writer);
  }

  /** The member that wrote an event, if its log says. */
  writerOf({ match, writer }: LogEvent): string | undefined {
    return match.values.ownName ?? agreedValue([...(this.#byWriter.get(writer) ?? [])]);
  }
}

function addressOf(url: string): string {
  return url.replace(/^\w+:\/\//, '');
}
