import { groupBy } from './collections';

/** Container logs have names such as 0.log. Their folder has the container's name. */
const CONTAINER_LOG = /^(?:0|[1-9]\d{0,2}|current|previous)\.log/;

/** Each path's file name, with as many parent folders as tell it from the others. A path is a list of its segments. */
export function shortNames(paths: readonly string[][]): string[] {
  const items = paths.map((parts) => ({ parts, length: CONTAINER_LOG.test(parts.at(-1) ?? '') ? 2 : 1 }));
  const nameOf = ({ parts, length }: (typeof items)[number]): string => parts.slice(-length).join('/');
  for (let unsettled = items; unsettled.length > 0;) {
    const shared = [...groupBy(unsettled, nameOf).values()].filter((alike) => alike.length > 1).flat();
    unsettled = shared.filter(({ parts, length }) => length < parts.length);
    for (const item of unsettled) item.length++;
  }
  return items.map(nameOf);
}

/** Of a path or a URI. A dash is standard input. */
export function pathSegments(name: string): string[] {
  if (/^-(?:[/\\]|$)/.test(name)) return pathSegments(`stdin${name.slice(1)}`);
  const isUri = /^[a-z][\w+.-]+:/i.test(name);
  try {
    return (isUri ? decodeURIComponent(name.slice(name.indexOf(':') + 1)) : name).split(/[/\\]/);
  } catch {
    return name.split('/');
  }
}
