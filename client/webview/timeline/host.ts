import type {
  FromTimelinePage,
  TimelineCalls,
  ToTimelinePage,
} from '../../../server/src/protocol/webview/timelinePage';

type Reply = Extract<ToTimelinePage, { type: 'reply' }>;
export type HostEvent = Exclude<ToTimelinePage, Reply>;

/** The page's connection to the extension. VS Code keeps `State` while the page is unloaded. */
export class Host<State> {
  readonly #api = acquireVsCodeApi<State>();
  readonly #waiting = new Map<string, (reply: Reply) => void>();
  /** Makes call ids unique to this load of the page, so that a late reply to an earlier load is ignored. */
  readonly #prefix = Math.random().toString(36);
  #calls = 0;

  listen(onEvent: (event: HostEvent) => void): void {
    window.addEventListener('message', ({ data }: MessageEvent<ToTimelinePage>) => {
      if (data.type !== 'reply') return onEvent(data);
      this.#waiting.get(data.id)?.(data);
      this.#waiting.delete(data.id);
    });
    this.#api.postMessage({ type: 'ready' } satisfies FromTimelinePage);
  }

  call<Method extends keyof TimelineCalls>(
    method: Method,
    params: TimelineCalls[Method]['params'],
  ): Promise<TimelineCalls[Method]['result']> {
    const id = `${this.#prefix}/${this.#calls++}`;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) => (error === undefined ? resolve(result) : reject(new Error(error))));
      this.#api.postMessage({ type: 'call', id, method, params });
    });
  }

  getState(): State | undefined {
    return this.#api.getState();
  }

  setState(state: State): void {
    this.#api.setState(state);
  }
}
