import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { parseDuration } from '../../log/time';
import { FileDocument } from '../../query/document/fileDocument';
import { logNames } from '../../query/labels/logNames';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';
import { summaryOf } from '../summary';

/** A century. Far more would leave the range of dates. */
const MAX_SHIFT_MS = 100 * 365 * 24 * 3_600_000;

/** Roots that the client keeps open without a text document. */
export function provideHeldRoots(context: Context): void {
  const { workspace, client } = context;

  onCustomRequest(context, 'klog/hold', async ({ uri }, signal) => {
    let told = -1;
    const listener = workspace.onProgress((progress) => {
      const percent = Math.floor(progress.share * 100);
      if (progress.uri === uri && percent > told) client.notify('klog/progress', { uri, percent: (told = percent) });
    });
    try {
      const investigation = await workspace.hold(uri, signal);
      const analysis = summaryOf(workspace, uri, new FileDocument(investigation));
      client.notify('klog/analysed', analysis);
      const warnings = investigation.logs.flatMap(({ source: { damage } }, source) =>
        damage ? `${logNames(investigation)[source]}: ${damage}. What comes before that was analysed.` : [],
      );
      const files = analysis.isSet ? investigation.logs.map((log) => pathToFileURL(log.source.name).href) : [];
      return { analysis, warnings, files };
    } catch (error) {
      throw signal.aborted ? new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.') : error;
    } finally {
      listener.dispose();
    }
  });

  onCustomRequest(context, 'klog/release', async ({ uri }) => {
    workspace.release(uri);
    return null;
  });

  onCustomRequest(context, 'klog/shiftClock', async ({ uri, source, shift }) => {
    const text = shift.replace(/\s/g, '').replace(/^\+/, '');
    const ms = /^-?0$/.test(text) ? 0 : parseDuration(text);
    if (!(Math.abs(ms) <= MAX_SHIFT_MS))
      throw new ResponseError(LSPErrorCodes.RequestFailed, `"${shift}" is no shift of a clock. Try -2h, +5h30m or 0.`);
    const investigation = await workspace.investigation(uri);
    if (!(source in investigation.logs)) throw new ResponseError(LSPErrorCodes.RequestFailed, 'That log has gone.');
    workspace.shiftClock(workspace.rootOf(investigation), investigation.logs[source].source.name, ms);
    return null;
  });

  workspace.onReplaced((file) =>
    client.notify('klog/remark', { text: `${path.basename(file)} was truncated or rotated, and is read afresh.` }),
  );
}
