import { languages, type TextDocument } from 'vscode';
import type { Position } from '../../../server/src/protocol/common';
import { toProtocolPosition } from '../convert';
import { editorOf } from '../editors';
import { revealPlace } from '../navigation/reveal';
import type { Server } from '../server';

/** Shows a log's restored view, with the cursor on the text that is at position `at` in the log. */
export async function openRestoredView(server: Server, log: TextDocument, at: unknown): Promise<void> {
  const position = toProtocolPosition(isPosition(at) ? at : defaultPosition(log));
  await revealPlace(
    await server.request('klog/openView', { uri: log.uri.toString(), view: { kind: 'restored' }, at: position }),
  );
}

/** Goes from a restored view to the file that it was made from. */
export async function openOriginal(server: Server, view: TextDocument): Promise<void> {
  const cursor = editorOf(view.uri)?.selection.start;
  const place = await server.request('klog/file', {
    uri: view.uri.toString(),
    at: cursor && toProtocolPosition(cursor),
  });
  if (place) await revealPlace(place);
}

/**
 * Whether a command's argument is a position. The server's commands pass a position, but a menu passes other values.
 */
function isPosition(value: unknown): value is Position {
  return typeof value === 'object' && value !== null && 'line' in value && 'character' in value;
}

/** The cursor, if the user has moved it. Otherwise the worst incident. */
function defaultPosition(log: TextDocument): Position {
  const cursor = editorOf(log.uri)?.selection.start;
  if (cursor && log.offsetAt(cursor) > 0) return cursor;
  const worst = languages.getDiagnostics(log.uri).find(({ source }) => source === 'klog-analyzer');
  return worst?.range.start ?? { line: 0, character: 0 };
}
