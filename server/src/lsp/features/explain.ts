import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ServerCapabilities } from 'vscode-languageserver';
import type { RecordLink, RecordTarget } from '../../protocol/common';
import type { Explanation } from '../../protocol/server/explanation';
import { explain } from '../../query/explain/explain';
import { routineOfferFor } from '../../query/explain/routineOffer';
import { explanationMarkdown } from '../../render/explanation';
import type { Client } from '../client';
import { EXPLAIN_AS_MARKDOWN, explainsAsMarkdown } from '../commands';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

export function explainCapabilities(client: Client): ServerCapabilities {
  return explainsAsMarkdown(client) ? { executeCommandProvider: { commands: [EXPLAIN_AS_MARKDOWN] } } : {};
}

export function provideExplanations(context: Context): void {
  const { connection, logDocuments, places } = context;

  async function explanationOf(target: RecordTarget): Promise<Explanation | null> {
    const found = await logDocuments.record(target);
    if (!found) return null;
    const explanation = explain(found.investigation, found.ref, found.linkUri);
    const evidence = explanation.evidence.flatMap(({ items }) => items);
    await places.useRestoredLines(found.investigation, [explanation.record, ...evidence]);
    return { ...explanation, canBeRoutine: routineOfferFor(found.investigation, found.ref) !== undefined };
  }

  onCustomRequest(context, 'klog/explain', explanationOf);

  const files = new MarkdownFiles();
  connection.onExecuteCommand(({ command, arguments: [link] = [] }, token) =>
    context.serve(token, async () => {
      const explanation = command === EXPLAIN_AS_MARKDOWN && link ? await explanationOf(link as RecordLink) : null;
      if (explanation)
        await connection.window.showDocument({ uri: files.write(explanationMarkdown(explanation)), takeFocus: true });
    }),
  );
}

/**
 * Temporary files that are removed when the server exits. Each file gets a new name, because an editor that already had
 * the file open would keep showing the old text.
 */
class MarkdownFiles {
  #folder?: string;
  #count = 0;

  /** Returns the URI of the new file. */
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
