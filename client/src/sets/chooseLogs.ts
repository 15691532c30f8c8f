import { Uri, window } from 'vscode';

/** The Explorer passes a command the item that was clicked, and then all that are selected. */
export function selectedUris(clicked: unknown, selected: unknown): Uri[] {
  return (Array.isArray(selected) && selected.length > 0 ? selected : [clicked]).filter((item) => item instanceof Uri);
}

/** Asks first whether to pick files or a folder, because on Windows and Linux one dialog cannot offer both. */
export async function chooseLogs(title: string): Promise<Uri[] | undefined> {
  const choice = await window.showQuickPick(
    [
      { label: '$(folder) A folder', description: 'with its subfolders', isFolder: true },
      { label: '$(files) Several files', description: 'or an archive', isFolder: false },
    ],
    { title },
  );
  if (!choice) return undefined;
  const { isFolder } = choice;
  return window.showOpenDialog({
    title,
    openLabel: 'Analyse',
    canSelectFolders: isFolder,
    canSelectFiles: !isFolder,
    canSelectMany: true,
  });
}
