import * as vscode from 'vscode';

/** The API for MCP servers, which VS Code has from 1.101. The types are those of the oldest supported version. */
interface McpApi {
  lm: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { provideMcpServerDefinitions(): unknown[] },
    ): vscode.Disposable;
  };
  McpStdioServerDefinition: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
    version: string,
  ) => unknown;
}

/** Offers `klog-analyzer mcp` to the editor's assistant. The editor starts it, and asks the user before it runs a tool. */
export function registerAssistantTools(cliPath: string, version: string): vscode.Disposable {
  const api = vscode as unknown as McpApi;
  const registration = api.lm.registerMcpServerDefinitionProvider?.('klogAnalyzer.tools', {
    // The editor's own executable acts as Node with this variable, so the user needs no Node of their own.
    provideMcpServerDefinitions: () => [
      new api.McpStdioServerDefinition(
        'Klog Analyzer',
        process.execPath,
        [cliPath, 'mcp'],
        { ELECTRON_RUN_AS_NODE: '1' },
        version,
      ),
    ],
  });
  return registration ?? vscode.Disposable.from();
}
