import { Column } from '../util/column';
import type { Incident, Ref } from './incident';

/** Which incidents each record is a member of. */
export class Membership {
  /** By source and record, an index in `#lists`. */
  readonly #columns: Column[];
  readonly #lists: Incident[][] = [[]];

  constructor(incidents: readonly Incident[], sourceCount: number) {
    this.#columns = Array.from({ length: sourceCount }, () => new Column(Uint32Array));
    for (const incident of incidents) {
      const alone = this.#lists.push([incident]) - 1;
      for (const { source, record } of incident.members) {
        const known = this.#columns[source].get(record);
        this.#columns[source].set(
          record,
          known === 0 ? alone : this.#lists.push([...this.#lists[known], incident]) - 1,
        );
      }
    }
  }

  /** In the order that the incidents were given. */
  incidentsOf({ source, record }: Ref): readonly Incident[] {
    return this.#lists[this.#columns[source].get(record)];
  }
}
