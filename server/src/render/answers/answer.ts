// What the answers for the command line and for an assistant have in common.
import type { Ref } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';
import { Redactor } from '../redaction/redactor';

export type Quotes = [Investigation, Ref[]][];

/** Public JSON, and the records that it was made from. Its fields may be added to, but never changed or removed. */
export interface Answer<Json> {
  json: Json;
  quotes: Quotes;
}

/** Which rows of a list to give. */
export interface Page {
  offset: number;
  limit: number;
}

export interface ListJson {
  version: 1;
  /** A sentence that sums up the whole list, or says why it is empty. */
  summary: string;
  notes: string[];
  /** The rows of the whole list, of which a page may have fewer. */
  total: number;
}

export function rowsOn<Row>(rows: readonly Row[], { offset, limit }: Page): Row[] {
  return rows.slice(offset, offset + limit);
}

/** A redactor that knows the quoted records. `known` is one that was made for the same investigations before. */
export async function redactorFor(quotes: Quotes, known?: Redactor): Promise<Redactor> {
  const redactor = known ?? (await Redactor.of(quotes.map(([investigation]) => investigation)));
  for (const [investigation, refs] of quotes) redactor.learn(investigation, refs);
  return redactor;
}
