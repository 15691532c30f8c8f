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
import { looksLikeExport, looksLikeKubernetesLog, SNIFF_LENGTH } from './sniff';

/** The language ids that VS Code gives to a log, a text file, or a file of unknown type. */
const GENERIC_LANGUAGES = new Set(['log', 'plaintext']);
/** Those of the files that logs are exported as. CSV and TSV have one only through another extension. */
const EXPORT_LANGUAGES = new Set(['json', 'jsonl', 'yaml', 'csv', 'tsv']);
const IGNORED_SCHEMES = new Set(['output', 'comment', 'vscode-scm']);
const PICKED_KEY = 'documentsWithPickedLanguage';
/**
 * An insertion of this many characters counts as a paste: it is longer than a keystroke and shorter than any record.
 */
const PASTE_LENGTH = 20;

/** Sets the klog language on documents that contain a Kubernetes log, unless the user has picked another language. */
export function registerLanguageDetection(state: Memento): Disposable {
  // The documents whose language the user has changed. This is stored, because VS Code keeps that choice on reload.
  const picked = new Set(state.get<string[]>(PICKED_KEY, []));
  const switching = new Set<string>();

  function detect(document: TextDocument): void {
    const isGeneric = GENERIC_LANGUAGES.has(document.languageId);
    if (!(isGeneric || EXPORT_LANGUAGES.has(document.languageId)) || IGNORED_SCHEMES.has(document.uri.scheme)) return;
    if (picked.has(document.uri.toString()) || isAssociatedByUser(document)) return;
    if (!workspace.getConfiguration('klogAnalyzer', document).get('detectByContent', true)) return;
    const start = document.getText(new Range(new Position(0, 0), document.positionAt(SNIFF_LENGTH)));
    if ((isGeneric && looksLikeKubernetesLog(start)) || looksLikeExport(start)) void switchLanguage(document);
  }

  /** Switching a document that has just closed opens it again for a moment, which must not start another switch. */
  async function switchLanguage(document: TextDocument): Promise<void> {
    const uri = document.uri.toString();
    if (switching.has(uri)) return;
    switching.add(uri);
    // This fails if the document has closed.
    await languages.setTextDocumentLanguage(document, LANGUAGE_ID).then(undefined, () => undefined);
    switching.delete(uri);
  }

  function detectAfterPaste({ document, contentChanges }: TextDocumentChangeEvent): void {
    const pasted = contentChanges.some(
      ({ rangeOffset, text }) => rangeOffset < SNIFF_LENGTH && text.length >= PASTE_LENGTH,
    );
    if (pasted) detect(document);
  }

  /**
   * Notes when the user switches a document away from klog. VS Code reports that as a close event for an open document.
   */
  function trackLanguageChoice(document: TextDocument): void {
    const before = picked.size;
    if (document.isClosed) picked.delete(document.uri.toString());
    else if (document.languageId === LANGUAGE_ID) picked.add(document.uri.toString());
    if (picked.size !== before) void state.update(PICKED_KEY, [...picked]);
  }

  workspace.textDocuments.forEach(detect);
  return Disposable.from(
    workspace.onDidOpenTextDocument(detect),
    workspace.onDidChangeTextDocument(detectAfterPaste),
    workspace.onDidCloseTextDocument(trackLanguageChoice),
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
