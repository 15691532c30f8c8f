import { languages, Range, TextEditorRevealType, Uri, window, workspace, type TextDocument } from 'vscode';
import type { Position } from '../../../server/src/protocol/common';
import { LANGUAGE_ID } from '../../../server/src/protocol/names';
import type { ViewSpec } from '../../../server/src/protocol/server/views';
import { toEditorRange, toProtocolPosition } from '../convert';
import type { Server } from '../server';

/** Opens views of a log: read-only documents whose text the server renders. */
export class Views {
  readonly #server: Server;
  readonly #origins = new Map<string, Uri>();

  constructor(server: Server) {
    this.#server = server;
  }

  /** Shows a view of `log`, with the cursor on the text that is at position `at` in the log. */
  async show(log: TextDocument, view: ViewSpec, at: Position): Promise<void> {
    const params = { uri: log.uri.toString(), view, at: toProtocolPosition(at) };
    const place = await this.#server.request('klog/openView', params);
    const opened = await workspace.openTextDocument(Uri.parse(place.uri));
    const document = await languages.setTextDocumentLanguage(opened, LANGUAGE_ID);
    this.#origins.set(document.uri.toString(), this.originOf(log.uri));
    const { start } = toEditorRange(place.range);
    const selection = new Range(start, start);
    const editor = await window.showTextDocument(document, { selection, preview: false });
    editor.revealRange(selection, TextEditorRevealType.InCenter);
  }

  /** The log that a view was opened from, where that is known. Otherwise `uri` itself. */
  originOf(uri: Uri): Uri {
    return this.#origins.get(uri.toString()) ?? uri;
  }
}
