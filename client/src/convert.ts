import { Range } from 'vscode';
import type * as protocol from '../../server/src/protocol/common';

export function toEditorRange({ start, end }: protocol.Range): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

export function toProtocolPosition({ line, character }: protocol.Position): protocol.Position {
  return { line, character };
}

/** Copies a VS Code `Range` to a plain object, because a `Range` turns into an array when it is sent as JSON. */
export function toProtocolRange({ start, end }: Range): protocol.Range {
  return { start: toProtocolPosition(start), end: toProtocolPosition(end) };
}

/**
 * Whether a command's argument is a record link. A code lens or hover passes a link, but a menu passes other values.
 */
export function isLink(value: unknown): value is protocol.RecordLink {
  return typeof value === 'object' && value !== null && 'record' in value && 'uri' in value;
}
