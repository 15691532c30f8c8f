import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command, ServerCapabilities } from 'vscode-languageserver';
import type { Ref } from '../../diagnose/incident';
import type { RecordLink } from '../../protocol/common';
import type { Explanation } from '../../protocol/server/explanation';
import type { ClientCommands, Requests } from '../../protocol/server/messages';
import { explain } from '../../query/explain/explain';
import { explanationMarkdown } from '../../render/explanation';
import type { Client } from '../client';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';
import { restoredPlace } from '../places';

const EXPLAIN_TITLE = 'Explain this error';
const IN_PANEL: keyof ClientCommands = 'klogAnalyzer.explain';
const AS_MARKDOWN = 'klogAnalyzer.explainAsMarkdown';

function showsDocuments(client: Client): boolean {
  return !client.isExtension && client.capabilities.window?.showDocument?.support === true;
}

export function explainCapabilities(client: Client): ServerCapabilities {
  return showsDocuments(client) ? { executeCommandProvider: { commands: [AS_MARKDOWN] } } : {};
}

/** Undefined for an editor that has no way to show an explanation. */
export function explainCommand(
  client: Client,
  uri: string,
  { source, record }: Ref,
  title: string = EXPLAIN_TITLE,
): Command | undefined {
  if (!client.isExtension && !showsDocuments(client)) return undefined;
  return { title, command: client.isExtension ? IN_PANEL : AS_MARKDOWN, arguments: [{ uri, source, record }] };
}

export function provideExplanations(context: Context): void {
  const { connection, workspace } = context;

  async function explanationOf(target: Requests['klog/explain']['params']): Promise<Explanation | null> {
    const found = await workspace.record(target);
    if (!found) return null;
    const uri = 'at' in target ? workspace.scopeOf(target.uri) : target.uri;
    const explanation = explain(found.investigation, found.ref, uri);
    for (const item of [explanation.record, ...explanation.evidence.flatMap(({ items }) => items)])
      item.place = (await restoredPlace(context, found.investigation, item.link)) ?? item.place;
    return explanation;
  }

  onCustomRequest(context, 'klog/explain', explanationOf);

  const pages = new MarkdownPages();
  connection.onExecuteCommand(({ command, arguments: [link] = [] }, token) =>
    context.serve(token, async () => {
      const explanation = command === AS_MARKDOWN && link ? await explanationOf(link as RecordLink) : null;
      if (explanation)
        await connection.window.showDocument({ uri: pages.write(explanationMarkdown(explanation)), takeFocus: true });
    }),
  );
}

/** Temporary files that go when the server does. Each has a new name, as an editor would show an old buffer again. */
class MarkdownPages {
  #folder?: string;
  #count = 0;

  write(markdown: string): string {
    if (!this.#folder) {
      const folder = (this.#folder = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-analyzer-')));
      process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
    }
    const file = path.join(this.#folder, `explanation-${++this.#count}.md`);
    fs.writeFileSync(file, markdown);
    return pathToFileURL(file).href;
  }
}
