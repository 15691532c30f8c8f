import { Uri, type Webview, type WebviewOptions } from 'vscode';

/** Webview options that let a page load the files in `dist/webview` and nothing else. */
export function pageOptions(extension: Uri): WebviewOptions {
  return { enableScripts: true, localResourceRoots: [Uri.joinPath(extension, 'dist', 'webview')] };
}

/**
 * Loads the page built from `client/webview/<name>`. The HTML contains no log text, which is sent later in messages.
 */
export function loadPage(webview: Webview, extension: Uri, name: string, title: string): void {
  const file = (type: string): string =>
    webview.asWebviewUri(Uri.joinPath(extension, 'dist', 'webview', `${name}.${type}`)).toString();
  const cspSource = webview.cspSource;
  const nonce = crypto.randomUUID();
  webview.options = pageOptions(extension);
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src ${cspSource}; font-src ${cspSource}; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="stylesheet" href="${file('css')}">
  </head>
  <body><script nonce="${nonce}" src="${file('js')}"></script></body>
</html>`;
}

/** The icon of a page's tab. */
export function iconOf(extension: Uri): Uri {
  return Uri.joinPath(extension, 'media', 'tab.svg');
}
