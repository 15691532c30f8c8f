import type { CancellationToken } from 'vscode-languageserver';
import type { Requests } from '../protocol/server/messages';
import type { Context } from './context';

type Awaitable<Value> = Value | Promise<Value>;

/** Registers a typed handler for one of the custom `Requests`. The signal aborts if the client cancels the request. */
export function onCustomRequest<Method extends keyof Requests>(
  context: Context,
  method: Method,
  handler: (params: Requests[Method]['params'], signal: AbortSignal) => Awaitable<Requests[Method]['result']>,
): void {
  context.connection.onRequest(method, (params: Requests[Method]['params'], token: CancellationToken) =>
    context.serve(token, async (signal) => handler(params, signal)),
  );
}
