import type { ClientCapabilities, Connection, InitializeParams } from 'vscode-languageserver';
import type { InitializationOptions, Notifications } from '../protocol/server/messages';

/** The connected editor: its capabilities, and methods to send it messages. A failure to send is logged, not thrown. */
export class Client {
  capabilities: ClientCapabilities = {};
  isExtension = false;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  initialize({ capabilities, initializationOptions }: InitializeParams): void {
    this.capabilities = capabilities ?? {};
    this.isExtension = (initializationOptions as InitializationOptions | null | undefined)?.extension === true;
  }

  /** An editor without this takes only plain commands as code actions. */
  get acceptsCodeActionLiterals(): boolean {
    return this.capabilities.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
  }

  /** Sends a custom notification, but only to our extension: other editors would complain of an unknown method. */
  notify<Method extends keyof Notifications>(method: Method, params: Notifications[Method]): void {
    if (this.isExtension) this.send(() => this.#connection.sendNotification(method, params));
  }

  /** Sends a message without waiting for its answer. */
  send(message: () => Promise<unknown>): void {
    new Promise((resolve) => resolve(message())).catch((error: unknown) => this.logError('Sending a message', error));
  }

  logError(task: string, error: unknown): void {
    const text = `${task} failed: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`;
    try {
      this.#connection.console.error(text);
    } catch {
      process.stderr.write(`${text}\n`);
    }
  }
}
