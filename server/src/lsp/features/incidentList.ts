import { IncidentList } from '../../query/incidents/incidentList';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

export function provideIncidentList(context: Context): void {
  onCustomRequest(context, 'klog/list', async ({ uri, order, parent }) => {
    const investigation = await context.workspace.investigation(uri);
    const nodes = new IncidentList(investigation, uri, order).children(parent);
    for (const node of nodes) {
      const place =
        node.type === 'record' && node.link && (await context.places.restoredLineLabel(investigation, node.link));
      if (place) Object.assign(node, { description: place, tooltip: `${node.label}\n${place}` });
    }
    return nodes;
  });
}
