import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Stop } from '../../protocol/server/relations';
import { sharesLines } from '../../query/document/fileDocument';
import { isForeign } from '../../query/document/foreign';
import type { LogDocument } from '../../query/document/logDocument';
import { relationsAt, stepToIncident, stepToRelated, type StepTarget } from '../../query/navigation/steps';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

/** The extension's navigation requests: go to a linked record, to the next related record, or to the next incident. */
export function provideSteps(context: Context): void {
  const { logDocuments, places } = context;

  async function stopFor(uri: string, step: (document: LogDocument) => StepTarget | undefined): Promise<Stop | null> {
    const document = await logDocuments.get(uri);
    const target = document && step(document);
    if (!target) return null;
    const { ref, ...description } = target;
    // Go to the start of the record, not to the related value. The value may be far to the right, and going there would
    // scroll the timestamps out of view.
    const place = await places.ofRecord({ uri, document }, ref);
    return place ? { place, ...description } : null;
  }

  onCustomRequest(context, 'klog/place', async (link) => {
    const place = await places.ofLink(link);
    if (!place)
      throw new ResponseError(LSPErrorCodes.RequestFailed, 'The log has changed, and that record is no longer in it.');
    return place;
  });

  onCustomRequest(context, 'klog/start', async ({ uri }) => {
    const document = await logDocuments.get(uri);
    if (!document || document.rowCount === 0) return null;
    const { lead } = document.investigation.verdict;
    const hasLead = lead && document.rowOf(lead.best) !== undefined && !isForeign(document.investigation);
    if (!hasLead && !sharesLines(document)) return null;
    return (await places.ofRecord({ uri, document }, hasLead ? lead.best : document.refAt(0))) ?? null;
  });

  onCustomRequest(context, 'klog/relations', async ({ uri, at }) => {
    const document = await logDocuments.get(uri);
    return document ? relationsAt(document, at) : [];
  });

  onCustomRequest(context, 'klog/stepRelated', ({ uri, at, direction, relation }) =>
    stopFor(uri, (document) => stepToRelated(document, at, direction, relation)),
  );

  onCustomRequest(context, 'klog/stepIncident', ({ uri, at, direction }) =>
    stopFor(uri, (document) => stepToIncident(document, at, direction)),
  );
}
