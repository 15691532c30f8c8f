import { pathOf } from '../../catalogue/subject';
import type { Interval } from '../../util/intervals';
import { anyOf, detach, escapeRegExp } from '../../util/strings';
import { KIND_WORD, mentionsIn, UID, type Mention } from './mentions';

/** A pod that has crashed for weeks has thousands of containers, and each makes the search slower. */
export const MAX_IDS = 2000;
/** Runtimes shorten a container id to this many characters or more. */
const SHORT_ID = 12;
/** An image's digest has the same form as a container id. */
const CONTAINER_ID = /(?<![\da-z]|sha256[:/-]|image[\w ]{0,12}\W{1,12})[\da-f]{64}(?![\da-z])/gi;
const ANY_UID = new RegExp(String.raw`(?<![\da-f])${UID}`, 'g');
const IS_ID = new RegExp(String.raw`^(?:${UID}|[\da-f]{${SHORT_ID},64})$`);

/** What the logs call one object: its name, and the UIDs and container ids that they tie to that name. */
export class Identity {
  readonly name: string;
  readonly namespace: string | undefined;
  readonly uids = new Set<string>();
  readonly containerIds = new Set<string>();
  /** Every namespace in which the logs have an object of this name. */
  readonly namespaces = new Set<string>();
  /** If a UID or a container id was asked for, the name of the object that has it. */
  owner: string | undefined;
  readonly #word: RegExp;
  #isPod = false;

  /** Takes `name`, `namespace/name`, `pod/name`, `Kind namespace/name`, `name_namespace(uid)`, a UID or a container id. */
  constructor(asked: string) {
    const text = asked.trim().replace(/^["']|["']$|^[A-Za-z]+ (?=\S+$)|^\w+:\/\//g, '');
    const [pod] = mentionsIn(text).filter(({ uid }) => uid);
    const parts = text.split('/').filter((part, n, all) => n === all.length - 1 || !KIND_WORD.test(part));
    this.name = pod?.name ?? parts[parts.length - 1];
    this.namespace = pod?.namespace ?? parts.at(-2);
    // A name may follow an escape, such as `%3D` or `\n`. An id may be a part of a longer word.
    this.#word = IS_ID.test(this.name)
      ? new RegExp(this.name, 'g')
      : new RegExp(String.raw`(?<=^|[^a-zA-Z\d.-]|%[\dA-F]{2}|\\[nt])${escapeRegExp(this.name)}(?![a-zA-Z\d-])`, 'g');
  }

  /** Strings to search for. A cgroup's path has a UID with underscores. */
  get ids(): string[] {
    const uids = [...this.uids].flatMap((uid) => [uid, uid.replaceAll('-', '_')]);
    return [...new Set([...uids, ...[...this.containerIds].map((id) => id.slice(0, SHORT_ID))])];
  }

  /** Where a text first has the name, or else one of the ids. */
  placeIn(text: string): Interval | undefined {
    const named = firstPlace(text, this.#word);
    if (named) return named;
    const { ids } = this;
    return ids.length > 0 ? firstPlace(text, anyOf(ids)) : undefined;
  }

  /**
   * Whether a record has this object's name, and not only that of a namesake in another namespace. `maybe` if it gives
   * no namespace, although one was asked for. Learns the ids that the record ties to the name.
   */
  readByName(text: string): 'yes' | 'maybe' | 'no' {
    if (text.search(this.#word) < 0) return 'no';
    const mentions = mentionsIn(text);
    const owner = mentions.find(({ uid }) => uid === this.name) ?? this.#podWithContainer(text, mentions);
    if (owner && !IS_ID.test(owner.name)) this.owner ??= detach(pathOf(owner));
    const named = mentions.filter(({ name }) => name === this.name);
    for (const { namespace } of named) if (namespace) this.namespaces.add(detach(namespace));
    const own = named.filter(({ namespace }) => this.namespace === undefined || namespace === this.namespace);
    if (own.length === 0 && this.namespace) return named.some(({ namespace }) => namespace) ? 'no' : 'maybe';
    for (const { uid } of own) if (uid) this.#keep(this.uids, uid);
    if (own.some(({ type }) => type === 'pod')) {
      this.#isPod = true;
      this.#learnContainers(text, mentions);
    }
    return 'yes';
  }

  /** Learns the container ids that a record ties to one of the ids that are known. */
  readById(text: string): void {
    const hasUid = [...this.uids].some((uid) => text.includes(uid));
    // A runtime names a new container together with its pod's sandbox.
    if (hasUid || (this.#isPod && /sandbox/i.test(text))) this.#learnContainers(text, mentionsIn(text));
  }

  #podWithContainer(text: string, mentions: Mention[]): Mention | undefined {
    if (!IS_ID.test(this.name) || !text.match(CONTAINER_ID)?.some((id) => id.startsWith(this.name))) return undefined;
    const pods = mentions.filter(({ type }) => type === 'pod');
    return pods.every(({ name }) => name === pods[0].name) ? pods.at(0) : undefined;
  }

  /** A record that also names another pod, or lists many containers, does not show whose they are. */
  #learnContainers(text: string, mentions: Mention[]): void {
    const ids = new Set(text.match(CONTAINER_ID));
    if (ids.size === 0 || ids.size > 2) return;
    const isOther = ({ type, name }: Mention): boolean => type === 'pod' && name !== this.name;
    const uids = new Set(text.match(ANY_UID));
    if (mentions.some(isOther) || (uids.size > 1 && [...uids].some((uid) => !this.uids.has(uid)))) return;
    for (const id of ids) this.#keep(this.containerIds, id);
  }

  #keep(ids: Set<string>, id: string): void {
    if (ids.size < MAX_IDS && !ids.has(id)) ids.add(detach(id));
  }
}

function firstPlace(text: string, pattern: RegExp): Interval | undefined {
  const match = text.matchAll(pattern).next().value;
  return match && { start: match.index, end: match.index + match[0].length };
}
