// A small LSP client that drives the built server over stdio. Run `npm run build` first.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const RICH_CLIENT = {
  workspace: { configuration: true },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    publishDiagnostics: { relatedInformation: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  },
};

/** Starts a server that ends with the test. */
export async function startClient({ capabilities = RICH_CLIENT, extension = true, settings = {} } = {}) {
  const server = spawn(process.execPath, [CLI, 'lsp'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const rpc = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  const arrivals = new EventEmitter();
  const inbox = [];
  onTestFinished(async () => {
    try {
      // Its answer also shows that the server outlived the test and has read all that was sent.
      await rpc.sendRequest('shutdown');
    } finally {
      rpc.dispose();
      server.kill();
    }
  });
  rpc.onNotification((method, params) => {
    inbox.push({ method, params });
    arrivals.emit('message');
  });
  rpc.onRequest('workspace/configuration', () => [settings]);
  rpc.listen();
  const result = await rpc.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    capabilities,
    initializationOptions: { extension },
  });
  await rpc.sendNotification('initialized', {});

  const client = {
    rpc,
    inbox,
    legend: result.capabilities.semanticTokensProvider.legend.tokenTypes,
    /** Takes the oldest notification of a method that passes `test`, waiting for it if need be. */
    async next(method, test = () => true) {
      for (;;) {
        const at = inbox.findIndex((message) => message.method === method && test(message.params));
        if (at >= 0) return inbox.splice(at, 1)[0].params;
        await once(arrivals, 'message');
      }
    },
    configure(section) {
      settings = section;
      return rpc.sendNotification('workspace/didChangeConfiguration', { settings: { klogAnalyzer: section } });
    },
    open: (text, uri = 'untitled:test.log') => new OpenDocument(client, uri, text),
  };
  return client;
}

class OpenDocument {
  constructor(client, uri, text) {
    this.client = client;
    this.uri = uri;
    this.model = TextDocument.create(uri, 'k8s-klog', 1, text);
    client.rpc.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: 'k8s-klog', version: 1, text },
    });
  }

  get text() {
    return this.model.getText();
  }

  get everything() {
    return { start: { line: 0, character: 0 }, end: this.model.positionAt(this.text.length) };
  }

  positionOf(needle) {
    const offset = typeof needle === 'string' ? this.text.indexOf(needle) : this.text.search(needle);
    if (offset < 0) throw new Error(`The document does not hold ${needle}`);
    return this.model.positionAt(offset);
  }

  edit(from, to, text) {
    const contentChanges = [{ range: { start: this.model.positionAt(from), end: this.model.positionAt(to) }, text }];
    const version = this.model.version + 1;
    TextDocument.update(this.model, contentChanges, version);
    this.client.rpc.sendNotification('textDocument/didChange', {
      textDocument: { uri: this.uri, version },
      contentChanges,
    });
  }

  append(text) {
    this.edit(this.text.length, this.text.length, text);
  }

  close() {
    this.client.rpc.sendNotification('textDocument/didClose', { textDocument: { uri: this.uri } });
  }

  ask(method, params = {}) {
    return this.client.rpc.sendRequest(`textDocument/${method}`, { textDocument: { uri: this.uri }, ...params });
  }

  custom(method, params = {}) {
    return this.client.rpc.sendRequest(`klog/${method}`, { uri: this.uri, ...params });
  }

  /** The next diagnostics that are published for the current version. */
  async diagnostics() {
    const isCurrent = ({ uri, version }) => uri === this.uri && version === this.model.version;
    return (await this.client.next('textDocument/publishDiagnostics', isCurrent)).diagnostics;
  }

  async hover(needle) {
    return (await this.ask('hover', { position: this.positionOf(needle) }))?.contents.value;
  }

  async tokens(range) {
    const { data } = await (range ? this.ask('semanticTokens/range', { range }) : this.ask('semanticTokens/full'));
    const tokens = [];
    for (let n = 0, line = 0, character = 0; n < data.length; n += 5) {
      line += data[n];
      character = data[n + 1] + (data[n] === 0 ? character : 0);
      const offset = this.model.offsetAt({ line, character });
      tokens.push({
        line,
        offset,
        text: this.text.slice(offset, offset + data[n + 2]),
        type: this.client.legend[data[n + 3]],
      });
    }
    return tokens;
  }

  async openRestored(at) {
    const place = await this.custom('openView', { view: { kind: 'restored' }, at });
    const text = await this.client.rpc.sendRequest('klog/viewText', { uri: place.uri });
    return { view: this.client.open(text, place.uri), place };
  }
}
