import { open } from 'node:fs/promises';
import { posix } from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import { commands, window, workspace, type Disposable, type Tab } from 'vscode';
import { looksLikeKubernetesLog, SNIFF_LENGTH } from '../detection/sniff';
import { withoutLinks } from '../escape';
import type { PinnedSessions } from './pinnedSessions';
import { uriOf } from '../tabs';

/** VS Code does not give extensions the text of a larger document. */
const MAX_DOCUMENT_BYTES = 50 * 1024 ** 2;
/** How much of a gzipped file is unpacked: enough to recognise a log, and too little to expand to a harmful size. */
const GZIP_HEAD_BYTES = 32 * 1024;

/** Offers to analyse a Kubernetes log from disk when its tab opens and VS Code does not give us its text. */
export function registerDiskOffers(pinnedSessions: PinnedSessions): Disposable {
  async function offer(tab: Tab | undefined): Promise<void> {
    const uri = uriOf(tab);
    if (uri?.scheme !== 'file' || pinnedSessions.has(uri.toString())) return;
    if (!workspace.getConfiguration('klogAnalyzer', uri).get('detectByContent', true)) return;
    // The editor itself reports a file that cannot be read.
    const reason = await whyNotInEditor(uri.fsPath).catch(() => undefined);
    if (!reason) return;
    const message = `${withoutLinks(posix.basename(uri.path))} is ${reason}. Klog Analyzer can read it from disk.`;
    if (await window.showInformationMessage(message, 'Analyse from Disk'))
      await commands.executeCommand('klogAnalyzer.analyseFromDisk', uri);
  }

  for (const { activeTab } of window.tabGroups.all) void offer(activeTab);
  return window.tabGroups.onDidChangeTabs(({ opened }) => opened.forEach((tab) => void offer(tab)));
}

/** Why a Kubernetes log cannot be analysed in its tab. Undefined if it can be, and for a file that is not such a log. */
async function whyNotInEditor(path: string): Promise<string | undefined> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SNIFF_LENGTH), 0, SNIFF_LENGTH, 0);
    const head = buffer.subarray(0, bytesRead);
    if (head[0] === 0x1f && head[1] === 0x8b) {
      const text = gunzipSync(head.subarray(0, GZIP_HEAD_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
      return looksLikeKubernetesLog(text.toString('utf8', 0, SNIFF_LENGTH)) ? 'a gzipped log' : undefined;
    }
    if (size <= MAX_DOCUMENT_BYTES || !looksLikeKubernetesLog(head.toString())) return undefined;
    return `too large (${Math.round(size / 1024 ** 2).toLocaleString('en')} MiB) to analyse in the editor`;
  } finally {
    await file.close();
  }
}
