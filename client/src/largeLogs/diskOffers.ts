import { open } from 'node:fs/promises';
import { basename, posix } from 'node:path';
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
const ARCHIVE_NAME = /\.(?:tar|tar\.gz|tgz|zip)$/i;
/** In the name of an archive or near its start, where its first entries are named. */
const BUNDLE_MARK = /must-gather|support-?bundle|cluster-info|\b(?:kube-[a-z-]{1,30}|kubelet|etcd)[\w-]{0,60}\.log\b/;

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
    const isGzipped = head[0] === 0x1f && head[1] === 0x8b;
    const isArchive = ARCHIVE_NAME.test(path);
    if (!isGzipped && !isArchive && size <= MAX_DOCUMENT_BYTES) return undefined;
    const text = (isGzipped ? gunzipHead(head) : head).toString('utf8', 0, SNIFF_LENGTH);
    if (!looksLikeKubernetesLog(text) && !(isArchive && BUNDLE_MARK.test(`${basename(path)} ${text}`)))
      return undefined;
    if (isArchive) return 'an archive of logs';
    if (isGzipped) return 'a gzipped log';
    return `too large (${Math.round(size / 1024 ** 2).toLocaleString('en')} MiB) to analyse in the editor`;
  } finally {
    await file.close();
  }
}

function gunzipHead(head: Buffer): Buffer {
  return gunzipSync(head.subarray(0, GZIP_HEAD_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
}
