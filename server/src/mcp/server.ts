import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Investigation } from '../diagnose/investigation';
import type { DiagnosisSettings } from '../diagnose/settings';
import { redactorFor, type Page, type Quotes } from '../render/answers/answer';
import { redactedJson } from '../render/redaction/output';
import type { Redactor } from '../render/redaction/redactor';
import { OpenLogs } from './openLogs';
import { DATA_NOTICE, resultText } from './result';
import { TOOLS, type Tool } from './tools';

const INSTRUCTIONS = `Use these tools instead of reading a Kubernetes log yourself, and start with diagnose. Cite a location as path:line. ${DATA_NOTICE}`;
const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

export interface McpOptions {
  version: string;
  settings: DiagnosisSettings;
  redacts: boolean;
}

/** Serves the tools on standard input and output until the client disconnects. */
export function startMcpServer({ version, settings, redacts }: McpOptions): void {
  const logs = new OpenLogs(settings);
  /** So that a value has the same placeholder in every answer about the same logs. */
  const redactors = new WeakMap<Investigation, Redactor>();
  /** Calls take turns, as one may close or read on in the logs that another is using. */
  let lastCall: Promise<unknown> = Promise.resolve();

  async function redactorOf(quotes: Quotes): Promise<Redactor> {
    if (quotes.length > 1) return redactorFor(quotes);
    const [[investigation]] = quotes;
    const redactor = await redactorFor(quotes, redactors.get(investigation));
    redactors.set(investigation, redactor);
    return redactor;
  }

  async function call(tool: Tool, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    signal.throwIfAborted();
    const answer = await tool.answer(input, { open: (paths) => logs.investigation(paths, signal), signal });
    const json = redactedJson(answer.json, redacts && (await redactorOf(answer.quotes)));
    const paged = answer.list === undefined ? undefined : { list: answer.list, page: input as unknown as Page };
    return { content: [{ type: 'text', text: resultText(json, paged) }] };
  }

  process.on('exit', () => logs.close());
  serveStdio(() => {
    const server = new McpServer({ name: 'klog-analyzer', version }, { instructions: INSTRUCTIONS });
    for (const [name, tool] of Object.entries(TOOLS)) {
      const { title, description, input: inputSchema } = tool;
      server.registerTool(name, { title, description, inputSchema, annotations: READ_ONLY }, (input, { mcpReq }) => {
        const result = lastCall.then(() => call(tool, input, mcpReq.signal));
        lastCall = result.catch(() => undefined);
        return result;
      });
    }
    return server;
  });
}
