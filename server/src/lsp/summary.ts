import type { AnalysedParams } from '../protocol/server/messages';
import { FileDocument } from '../query/document/fileDocument';
import type { LogDocument } from '../query/document/logDocument';
import { investigationTitle } from '../query/labels/logNames';
import type { Workspace } from './workspace';

/** What the client is told of the document or held root at `uri`. */
export function summaryOf(workspace: Workspace, uri: string, document: LogDocument): AnalysedParams {
  const { text: verdict, short, severity } = document.investigation.verdict;
  const root = workspace.rootOf(document.investigation);
  const isSet = workspace.isSet(root);
  const layout = document instanceof FileDocument && !(isSet && uri === root) ? document.log.layout : 'plain';
  const name = investigationTitle(document.investigation, root);
  return { uri, root, name, verdict, short, severity, layout, isHeld: workspace.isHeld(root), isSet };
}
