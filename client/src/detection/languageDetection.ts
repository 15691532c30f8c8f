import {
  Disposable,
  languages,
  Position,
  Range,
  workspace,
  type Memento,
  type TextDocument,
  type TextDocumentChangeEvent,
} from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol/names';
import { looksLikeKubernetesLog, SNIFF_LENGTH } from './sniff';

/** What the editor calls a log, a text file, or a file that it does not know. */
const GENERIC_LANGUAGES = new Set(['log', 'plaintext']);
const IGNORED_SCHEMES = new Set(['output', 'comment', 'vscode-scm']);
const PICKED_KEY = 'documentsWithPickedLanguage';
/** Shorter than any record, longer than a keystroke. */
const PASTE_LENGTH = 20;

/** Gives our language to documents that hold a Kubernetes log, unless the user has picked another. */
export function registerLanguageDetection(state: Memento): Disposable {
  // The editor keeps a picked language across a window reload, so this does too.
  const picked = new Set(state.get<string[]>(PICKED_KEY, []));

  function detect(document: TextDocument): void {
    if (!GENERIC_LANGUAGES.has(document.languageId) || IGNORED_SCHEMES.has(document.uri.scheme)) return;
    if (picked.has(document.uri.toString()) || isAssociatedByUser(document)) return;
    if (!workspace.getConfiguration('klogAnalyzer', document).get('detectByContent', true)) return;
    const start = document.getText(new Range(new Position(0, 0), document.positionAt(SNIFF_LENGTH)));
    if (looksLikeKubernetesLog(start)) void languages.setTextDocumentLanguage(document, LANGUAGE_ID);
  }

  function detectAfterPaste({ document, contentChanges }: TextDocumentChangeEvent): void {
    const pasted = contentChanges.some(
      ({ rangeOffset, text }) => rangeOffset < SNIFF_LENGTH && text.length >= PASTE_LENGTH,
    );
    if (pasted) detect(document);
  }

  /** A change of language arrives as a close event for a document that is still open. */
  function trackPick(document: TextDocument): void {
    const before = picked.size;
    if (document.isClosed) picked.delete(document.uri.toString());
    else if (document.languageId === LANGUAGE_ID) picked.add(document.uri.toString());
    if (picked.size !== before) void state.update(PICKED_KEY, [...picked]);
  }

  workspace.textDocuments.forEach(detect);
  return Disposable.from(
    workspace.onDidOpenTextDocument(detect),
    workspace.onDidChangeTextDocument(detectAfterPaste),
    workspace.onDidCloseTextDocument(trackPick),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('klogAnalyzer.detectByContent')) workspace.textDocuments.forEach(detect);
    }),
  );
}

function isAssociatedByUser(document: TextDocument): boolean {
  const associations = workspace.getConfiguration('files').inspect<Record<string, string>>('associations');
  return Object.keys({ ...associations?.globalValue, ...associations?.workspaceValue }).some(
    (glob) => languages.match({ pattern: glob.includes('/') ? glob : `**/${glob}` }, document) > 0,
  );
}
