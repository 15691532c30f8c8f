import type { EventFacts } from './kind';

type Values = Readonly<Record<string, string | undefined>>;

/**
 * Fills an entry's `headline` from one of its messages and from `more`, which has `who`. Returns the entry's title if
 * it has no headline, or if a value outside square brackets is missing.
 */
export function headlineOf({ match }: EventFacts, more: Values): string {
  const { entry, error } = match;
  const values: Values = {
    reason: error?.reason,
    summary: error?.summary,
    target: error?.target,
    ...more,
    ...match.values,
  };
  const isComplete = (text: string): boolean => [...text.matchAll(/\{(\w+)\}/g)].every(([, name]) => values[name]);
  const template = entry?.headline?.replace(/\[(.*?)\]/g, (_, part: string) => (isComplete(part) ? part : ''));
  if (template === undefined || !isComplete(template)) return entry?.title ?? '';
  return template.replace(/\{(\w+)\}/g, (_, name: string) => values[name] ?? '');
}
