import {
  Disposable,
  EventEmitter,
  FileChangeType,
  FileSystemError,
  FileType,
  Uri,
  workspace,
  type FileChangeEvent,
} from 'vscode';
import { VIEW_SCHEME } from '../../../server/src/protocol/names';
import type { Server } from '../server';

/** Tells VS Code that a view's text is UTF-8, whatever the user's default encoding is. */
const BYTE_ORDER_MARK = '\ufeff';

/** Serves views as read-only files. Unlike virtual documents, files have breadcrumbs and outlive a window reload. */
export function registerViewFiles(server: Server): Disposable {
  const changed = new EventEmitter<FileChangeEvent[]>();
  /** The modification time of every view. VS Code reads a file again only if its modification time has increased. */
  let mtime = Date.now();
  const refuse = (): never => {
    throw FileSystemError.NoPermissions('A view of a log is read-only.');
  };

  return Disposable.from(
    changed,
    server.on('klog/viewChanged', ({ uri }) => {
      mtime = Math.max(mtime + 1, Date.now());
      changed.fire([{ type: FileChangeType.Changed, uri: Uri.parse(uri) }]);
    }),
    workspace.registerFileSystemProvider(
      VIEW_SCHEME,
      {
        onDidChangeFile: changed.event,
        watch: () => Disposable.from(),
        // The size is not known without rendering the view, and the editor does not need it.
        stat: ({ path }) => ({ type: path === '/' ? FileType.Directory : FileType.File, ctime: 0, mtime, size: 0 }),
        readDirectory: () => [],
        readFile: async (uri) =>
          Buffer.from(BYTE_ORDER_MARK + (await server.request('klog/viewText', { uri: uri.toString() }))),
        createDirectory: refuse,
        writeFile: refuse,
        delete: refuse,
        rename: refuse,
      },
      { isCaseSensitive: true, isReadonly: true },
    ),
  );
}
