import { Emitter, TextDocuments, type Connection } from 'vscode-languageserver';
import type { Ref } from '../diagnose/incident';
import type { Investigation } from '../diagnose/investigation';
import type { Position, RecordLink } from '../protocol/common';
import { FileDocument } from '../query/document/fileDocument';
import type { LogDocument } from '../query/document/logDocument';
import { selectionFor } from '../render/views/selections';
import { View } from '../render/views/view';
import { isViewUri, parseViewUri, rootOf, type ViewAddress } from '../render/views/viewUri';
import { Analysis } from './analysis';
import { alone, diskInputOf, DocumentInput } from './logInput';
import { LogSet, pathOf, setPathsOf } from './logSet';
import { OpenDocument } from './openDocument';
import type { Settings } from './settings';

/** A view's text is fetched before the view opens, so an analysis that nothing shows is kept for a moment. */
const LINGER_MS = 5000;
/** Files are polled: change events do not arrive from network mounts, and do not survive a rotation. */
const FOLLOW_MS = 500;

/** The open documents and held roots, and their analyses. One lives while its root is held or open, or a view of it is. */
export class Workspace {
  readonly documents = new TextDocuments(OpenDocument);
  readonly #settings: Settings;
  /** By the URI of what is analysed. */
  readonly #analyses = new Map<string, Analysis>();
  readonly #views = new WeakMap<Investigation, Map<string, View>>();
  readonly #roots = new WeakMap<Investigation, string>();
  readonly #textChanged = new Emitter<string>();
  /** Fires with a log's URI when the text behind its analysis changes. */
  readonly onTextChanged = this.#textChanged.event;
  readonly #held = new Set<string>();
  readonly #released = new Emitter<{ root: string; members: string[] }>();
  /** `members` are the open documents that were analysed as part of the root. */
  readonly onReleased = this.#released.event;
  readonly #progress = new Emitter<{ uri: string; share: number }>();
  /** Fires while a root is read from disk. */
  readonly onProgress = this.#progress.event;
  readonly #replaced = new Emitter<string>();
  /** Fires with the path of a followed file that was truncated or rotated. */
  readonly onReplaced = this.#replaced.event;
  #waiting = 0;
  #sweepTimer?: NodeJS.Timeout;

  constructor(connection: Connection, settings: Settings) {
    this.#settings = settings;
    this.documents.onDidOpen(({ document }) => {
      if (isViewUri(document.uri)) return;
      this.#drop(document.uri);
      this.#analyses.set(document.uri, new Analysis(alone(new DocumentInput(document)), () => settings.current));
    });
    this.documents.onDidChangeContent(({ document: { uri } }) => {
      if (isViewUri(uri)) return;
      this.#followEditor(uri);
      this.#analyses.get(uri)?.textChanged();
      this.#textChanged.fire(uri);
    });
    this.documents.onDidClose(({ document: { uri } }) => {
      this.#sweepLater();
      // The views of a file go on from the disk. Those of any other document have only the text that is held here.
      if (!uri.startsWith('file:')) return;
      this.#followEditor(uri);
      this.#drop(uri);
      this.#textChanged.fire(uri);
    });
    this.documents.listen(connection);
    setInterval(() => this.#followFiles(), FOLLOW_MS).unref();
  }

  /** Keeps a root's analysis, though no document shows it, until it is released. A failure releases it. */
  async hold(root: string, signal: AbortSignal): Promise<Investigation> {
    const release = (): void => this.release(root);
    signal.addEventListener('abort', release);
    // The set that was held last has the first claim on a file.
    this.#held.delete(root);
    this.#held.add(root);
    try {
      await this.#settings.loaded;
      signal.throwIfAborted();
      const investigation = await this.investigation(root);
      // The editor may still have views from an earlier time that it was held.
      this.#textChanged.fire(root);
      return investigation;
    } catch (error) {
      if (!signal.aborted) release();
      throw error;
    } finally {
      signal.removeEventListener('abort', release);
    }
  }

  /** Frees the analysis at once: the editor keeps a view's document for minutes after its tab has closed. */
  release(root: string): void {
    const members = this.openMembersOf(root);
    if (!this.#held.delete(root) || this.documents.get(root)) return;
    this.#drop(root);
    this.#released.fire({ root, members });
  }

  isHeld(root: string): boolean {
    return this.#held.has(root);
  }

  isSet(root: string): boolean {
    return this.#analyses.get(root)?.inputs instanceof LogSet;
  }

  /** What a link from the document at `uri` must name: the held set that it is a file of, or else itself. */
  scopeOf(uri: string): string {
    const file = this.#held.size > 0 && this.documents.get(uri) ? pathOf(uri) : undefined;
    const hasIt = (root: string): boolean => {
      const inputs = this.#analyses.get(root)?.inputs;
      return file !== undefined && inputs instanceof LogSet && inputs.has(file);
    };
    return [...this.#held].findLast(hasIt) ?? uri;
  }

  openMembersOf(root: string): string[] {
    return this.documents.keys().filter((uri) => uri !== root && this.scopeOf(uri) === root);
  }

  documentAt(file: string): OpenDocument | undefined {
    return this.documents.all().find(({ uri }) => pathOf(uri) === file);
  }

  /** The URI of what was analysed. */
  rootOf(investigation: Investigation): string {
    const root = this.#roots.get(investigation);
    if (root === undefined) throw new Error('This investigation was not made by the workspace.');
    return root;
  }

  /** `name` is that of the log's source. */
  shiftClock(root: string, name: string, shift: number): void {
    this.#analyses.get(root)?.shiftClock(name, shift);
    this.#textChanged.fire(root);
  }

  /** The URIs that the client wants results for. */
  get watched(): Set<string> {
    return new Set([...this.documents.keys(), ...this.#held]);
  }

  /** The document at `uri` once its current text is analysed; undefined if it is neither open nor a view. */
  async document(uri: string): Promise<LogDocument | undefined> {
    const address = parseViewUri(uri);
    if (address) return this.view(address);
    if (isViewUri(uri) || !this.documents.get(uri)) return undefined;
    return this.fileDocument(uri);
  }

  /** A file, open or not. One that is open and in a held set has the set's diagnosis. */
  async fileDocument(uri: string): Promise<FileDocument> {
    const scope = this.scopeOf(uri);
    if (scope !== uri) {
      // A set that is cancelled or fails while it is read leaves the file on its own.
      const set = await this.investigation(scope).catch(() => undefined);
      const file = pathOf(uri);
      const source = set?.logs.findIndex((log) => log.source.name === file) ?? -1;
      if (set && source >= 0) return new FileDocument(set, source);
    }
    return new FileDocument(await this.investigation(uri));
  }

  async view({ parent, view }: ViewAddress, signal?: AbortSignal): Promise<View> {
    const investigation = await this.investigation(parent);
    const views = this.#views.get(investigation) ?? new Map<string, View>();
    this.#views.set(investigation, views);
    const key = JSON.stringify(view);
    const found = views.get(key) ?? new View(investigation, await selectionFor(view, investigation, signal));
    views.set(key, found);
    return found;
  }

  /** The record that a link or a position means; undefined if there is none. */
  async record(
    target: RecordLink | { uri: string; at: Position },
  ): Promise<{ investigation: Investigation; ref: Ref } | undefined> {
    if ('at' in target) {
      const document = await this.document(target.uri);
      const ref = document?.locate(target.at)?.ref;
      return document && ref && { investigation: document.investigation, ref };
    }
    const investigation = await this.investigation(target.uri);
    const exists = target.record >= 0 && target.record < investigation.logs[target.source]?.count;
    return exists ? { investigation, ref: target } : undefined;
  }

  /** Of a root, or of the root that a view shows. Reads it from disk if it is not open. */
  investigation(shown: string): Promise<Investigation> {
    const uri = rootOf(shown);
    return this.keeping(async () => {
      await this.#settings.loaded;
      for (;;) {
        const analysis = this.#analyses.get(uri) ?? this.#fromDisk(uri);
        try {
          const investigation = await analysis.current();
          this.#roots.set(investigation, uri);
          return investigation;
        } catch (error) {
          // A log that opens while it is read from disk gets a new analysis, which serves as well.
          const successor = this.#analyses.get(uri);
          if (!successor || successor === analysis) throw error;
        }
      }
    });
  }

  /** Frees no unwatched analysis until `work` is done. */
  async keeping<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#waiting++;
    try {
      return await work();
    } finally {
      this.#waiting--;
      this.#sweepLater();
    }
  }

  /** The URIs of the open views of a log. */
  viewsOf(uri: string): string[] {
    return this.documents.keys().filter((key) => parseViewUri(key)?.parent === uri);
  }

  close(): void {
    for (const uri of this.#analyses.keys()) this.#drop(uri);
  }

  #fromDisk(uri: string): Analysis {
    const onReplaced = (file: string): void => this.#replaced.fire(file);
    const paths = setPathsOf(uri);
    const inputs = paths
      ? new LogSet(paths, { onReplaced, documentAt: (file) => this.documentAt(file) })
      : alone(diskInputOf(uri, onReplaced));
    const analysis = new Analysis(inputs, () => this.#settings.current);
    analysis.onProgress = (share): void => this.#progress.fire({ uri, share });
    this.#analyses.set(uri, analysis);
    return analysis;
  }

  #followEditor(uri: string): void {
    const file = pathOf(uri);
    for (const [root, analysis] of this.#analyses) {
      if (file === undefined || !(analysis.inputs instanceof LogSet) || !analysis.inputs.isBehindEditor(file)) continue;
      analysis.textChanged();
      this.#textChanged.fire(root);
    }
  }

  #followFiles(): void {
    for (const [uri, analysis] of this.#analyses) {
      if (!analysis.isBehindDisk()) continue;
      analysis.textChanged();
      this.#textChanged.fire(uri);
    }
  }

  #drop(uri: string): void {
    this.#analyses.get(uri)?.close();
    this.#analyses.delete(uri);
  }

  #sweepLater(): void {
    clearTimeout(this.#sweepTimer);
    this.#sweepTimer = setTimeout(() => {
      if (this.#waiting > 0) return;
      for (const uri of this.#analyses.keys()) {
        if (!this.documents.get(uri) && !this.isHeld(uri) && this.viewsOf(uri).length === 0) this.#drop(uri);
      }
    }, LINGER_MS).unref();
  }
}
