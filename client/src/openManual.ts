import { commands, Uri } from 'vscode';

/** Shows the first page of the manual that comes with the extension. It links to the other pages. */
export async function openManual(extension: Uri): Promise<void> {
  await commands.executeCommand('markdown.showPreview', Uri.joinPath(extension, 'docs', 'usage.md'));
}
