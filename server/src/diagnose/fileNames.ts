import { pathSegments, shortNames } from '../util/shortNames';

/** Returns the name by which the verdict and the notes call each of these files. */
export function fileNames(paths: readonly string[]): (path: string) => string {
  const distinct = [...new Set(paths)];
  const names = shortNames(distinct.map(pathSegments));
  const byPath = new Map(distinct.map((path, n) => [path, names[n]]));
  return (path) => byPath.get(path) ?? path;
}
