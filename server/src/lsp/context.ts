import { LSPErrorCodes, ResponseError, type CancellationToken, type Connection } from 'vscode-languageserver';
import type { LogDocument } from '../query/document/logDocument';
import { UnreadableLogError } from '../source/source';
import { Client } from './client';
import { Settings } from './settings';
import { Workspace } from './workspace';

/** What every feature is given. */
export class Context {
  readonly client: Client;
  readonly settings: Settings;
  readonly workspace: Workspace;

  constructor(readonly connection: Connection) {
    this.client = new Client(connection);
    this.settings = new Settings(connection, this.client);
    this.workspace = new Workspace(connection, this.settings);
  }

  /** Answers a request from the analysis of a document's current text, or with `otherwise` if it is not open. */
  withDocument<Result>(
    uri: string,
    token: CancellationToken,
    otherwise: Result,
    answer: (document: LogDocument) => Result,
  ): Promise<Result> {
    return this.serve(token, async () => {
      const document = await this.workspace.document(uri);
      return document && !token.isCancellationRequested ? answer(document) : otherwise;
    });
  }

  /** Runs a request's handler. Cancelling ends the wait at once, and a failure becomes an error reply. */
  serve<Result>(token: CancellationToken, handler: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const cancel = (): void => reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.'));
      if (token.isCancellationRequested) return cancel();
      const listener = token.onCancellationRequested(cancel);
      handler()
        .then(resolve, (error: unknown) => reject(this.#replyFor(error)))
        .finally(() => listener.dispose());
    });
  }

  #replyFor(error: unknown): unknown {
    if (error instanceof UnreadableLogError) return new ResponseError(LSPErrorCodes.RequestFailed, error.message);
    if (!(error instanceof ResponseError)) this.client.logError('A request', error);
    return error;
  }
}
