import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import type { RecordItem } from '../../protocol/common';
import type { Explanation } from '../../protocol/server/explanation';
import { explain } from '../../query/explain/explain';
import { formatLocation, locationOf, type Location } from '../../query/labels/location';
import { explanationBlocks } from '../explanation';
import { toPlainText } from '../markup';
import { escapedSections } from '../terminal';
import type { Answer } from './answer';

interface ItemJson {
  summary: string;
  location: Location;
}

interface ExplanationJson extends Omit<Explanation, 'record' | 'evidence' | 'canBeRoutine'> {
  version: 1;
  record: ItemJson;
  evidence: { heading: string; items: ItemJson[]; more: number }[];
}

export function explanationJson(investigation: Investigation, ref: Ref): Answer<ExplanationJson> {
  const explanation = explain(investigation, ref, '');
  const { record, evidence } = explanation;
  const itemOf = ({ summary, link }: RecordItem): ItemJson => ({ summary, location: locationOf(investigation, link) });
  return {
    json: {
      version: 1,
      ...explanation,
      record: itemOf(record),
      evidence: evidence.map((group) => ({ ...group, items: group.items.map(itemOf) })),
    },
    quotes: [[investigation, [ref, ...evidence.flatMap(({ items }) => items.map(({ link }) => link))]]],
  };
}

export function explanationText(json: ExplanationJson): string {
  const placed = ({ summary, location }: ItemJson): Pick<RecordItem, 'place' | 'summary'> => ({
    summary,
    place: formatLocation(location),
  });
  const evidence = json.evidence.map((group) => ({ ...group, items: group.items.map(placed) }));
  const text = toPlainText(explanationBlocks({ ...json, record: placed(json.record), evidence }));
  return escapedSections([text.split('\n')]);
}
