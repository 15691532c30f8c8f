import { Range } from 'vscode';
import type * as protocol from '../../server/src/protocol/common';

export function toEditorRange({ start, end }: protocol.Range): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

export function toProtocolPosition({ line, character }: protocol.Position): protocol.Position {
  return { line, character };
}

/** The editor's own Range turns into an array when it is sent as JSON. */
export function toProtocolRange({ start, end }: Range): protocol.Range {
  return { start: toProtocolPosition(start), end: toProtocolPosition(end) };
}

/** A menu passes its own context where a lens or a hover passes a link. */
export function isLink(value: unknown): value is protocol.RecordLink {
  return typeof value === 'object' && value !== null && 'record' in value && 'uri' in value;
}
