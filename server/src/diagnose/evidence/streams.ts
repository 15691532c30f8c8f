import type { ObservedLog } from '../../observe/observedLog';

/** A log's records in file order, by the id of their writer. */
export function recordsByWriter({ index }: ObservedLog): Uint32Array[] {
  const sizes = new Uint32Array(index.writers.values.length);
  for (let record = 0; record < index.count; record++) sizes[index.writer.get(record)]++;
  const lists = Array.from(sizes, (size) => new Uint32Array(size));
  for (let record = index.count - 1; record >= 0; record--) {
    const writer = index.writer.get(record);
    lists[writer][--sizes[writer]] = record;
  }
  return lists;
}
