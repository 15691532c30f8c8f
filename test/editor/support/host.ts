// Helpers for tests that run inside the extension host.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from './eventually.mjs';

export const inWorkspace = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

/** Writes a file and shows it. */
export async function open(name, text) {
  await vscode.workspace.fs.writeFile(inWorkspace(name), Buffer.from(text));
  return (await vscode.window.showTextDocument(inWorkspace(name))).document;
}

export const recognised = (document) => eventually(() => assert.equal(document.languageId, 'k8s-klog'));

export const kindsIn = (document) =>
  vscode.languages.getDiagnostics(document.uri).map(({ code }) => code.value ?? code);

export async function openAnalysed(name, text) {
  const document = await open(name, text);
  await eventually(() => assert.notDeepEqual(kindsIn(document), []));
  return document;
}

export async function hoverText(document, position) {
  const hovers = await vscode.commands.executeCommand('vscode.executeHoverProvider', document.uri, position);
  const markdown = hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join('\n');
  return markdown.replaceAll('\\', '');
}

export async function withSetting(name, value, body) {
  const update = (to) => vscode.workspace.getConfiguration().update(name, to, vscode.ConfigurationTarget.Global);
  await update(value);
  try {
    await body();
  } finally {
    await update(undefined);
  }
}
