import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  DidChangeConfigurationNotification,
  Emitter,
  MessageType,
  ShowMessageNotification,
  type Connection,
  type ShowMessageParams,
} from 'vscode-languageserver';
import { DEFAULT_SETTINGS, type DiagnosisSettings } from '../diagnose/settings';
import { readSettings } from '../session/settings';
import type { SettingsProvider } from '../session/workspace';
import type { Client } from './client';

const SECTION = 'klogAnalyzer';
/** If the client takes longer than this to send its settings, the first results use the defaults. */
const LOAD_TIMEOUT_MS = 1000;

/** The user's settings, kept up to date. */
export class Settings implements SettingsProvider {
  current: DiagnosisSettings = DEFAULT_SETTINGS;
  /** Whether a log has its verdict as a code lens. This plays no part in the diagnosis. */
  showsVerdict = true;
  loaded: Promise<void> = Promise.resolve();
  readonly #connection: Connection;
  readonly #client: Client;
  readonly #changed = new Emitter<void>();
  readonly onChanged = this.#changed.event;
  #lastWarning = '';

  constructor(connection: Connection, client: Client) {
    this.#connection = connection;
    this.#client = client;
    connection.onDidChangeConfiguration(({ settings }) => {
      if (client.capabilities.workspace?.configuration) void this.#pull();
      else this.#apply((settings as Record<string, unknown> | null | undefined)?.[SECTION]);
    });
  }

  /** Starts loading the settings. Call this once the client is initialised. */
  start(): void {
    const { workspace } = this.#client.capabilities;
    if (workspace?.didChangeConfiguration?.dynamicRegistration) {
      this.#client.send(() =>
        this.#connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }),
      );
    }
    if (workspace?.configuration) this.loaded = Promise.race([this.#pull(), delay(LOAD_TIMEOUT_MS)]);
  }

  async #pull(): Promise<void> {
    try {
      this.#apply(await this.#connection.workspace.getConfiguration(SECTION));
    } catch (error) {
      this.#client.logError('Reading the settings', error);
    }
  }

  #apply(section: unknown): void {
    const { settings, problems } = readSettings(section);
    const message = problems.join(' ');
    if (message && message !== this.#lastWarning) {
      const warning: ShowMessageParams = { type: MessageType.Warning, message };
      this.#client.send(() => this.#connection.sendNotification(ShowMessageNotification.type, warning));
    }
    this.#lastWarning = message;
    const showsVerdict = (section as { showVerdict?: unknown } | null | undefined)?.showVerdict !== false;
    const isSameDiagnosis = isDeepStrictEqual(settings, this.current);
    if (isSameDiagnosis && showsVerdict === this.showsVerdict) return;
    if (!isSameDiagnosis) this.current = settings;
    this.showsVerdict = showsVerdict;
    this.#changed.fire();
  }
}
