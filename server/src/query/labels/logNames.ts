import type { Note } from '../../diagnose/incident';
import type { Investigation } from '../../diagnose/investigation';

const cache = new WeakMap<Investigation, string[]>();

/**
 * Each log's file name, with as many parent folders as are needed to make it unique. In the order of
 * `investigation.logs`.
 */
export function logNames(investigation: Investigation): string[] {
  let names = cache.get(investigation);
  if (!names)
    cache.set(
      investigation,
      (names = shortestUniqueSuffixes(investigation.logs.map((log) => pathSegments(log.source.name)))),
    );
  return names;
}

/** The name of the only log, or the number of logs if there are several. */
export function investigationName(investigation: Investigation): string {
  const names = logNames(investigation);
  return names.length === 1 ? names[0] : `${names.length} logs`;
}

/** Like `investigationName`, but several logs are also named after the folder at the end of `uri`. */
export function investigationTitle(investigation: Investigation, uri: string): string {
  const name = investigationName(investigation);
  const folder = pathSegments(uri.replace(/\?.*/s, '')).findLast(Boolean);
  return investigation.logs.length > 1 && folder ? `${folder} (${name})` : name;
}

/** A note's message. If there are several logs, it starts with the name of the log that the note is about. */
export function noteText(investigation: Investigation, { message, source }: Note): string {
  return source === undefined || investigation.logs.length === 1
    ? message
    : `${logNames(investigation)[source]}: ${message}`;
}

function pathSegments(name: string): string[] {
  if (name === '-') return ['stdin'];
  const isUri = /^[a-z][\w+.-]+:/i.test(name);
  try {
    return (isUri ? decodeURIComponent(name.slice(name.indexOf(':') + 1)) : name).split(/[/\\]/);
  } catch {
    return name.split('/');
  }
}

function shortestUniqueSuffixes(paths: string[][]): string[] {
  const tail = (parts: string[], length: number): string => parts.slice(-length).join('/');
  return paths.map((parts) => {
    // Container logs have names such as 0.log, so include the folder, which has the container's name.
    let length = /^(?:0|[1-9]\d{0,2}|current|previous)\.log/.test(tail(parts, 1)) ? 2 : 1;
    const isShared = (): boolean =>
      paths.some((other) => other !== parts && tail(other, length) === tail(parts, length));
    while (length < parts.length && isShared()) length++;
    return tail(parts, length);
  });
}
