import type { Check, PlaceholderValues } from '../../catalogue/advice';
import { FINDERS } from '../../catalogue/finders';
import type { Explanation } from '../../protocol/server/explanation';

export type FilledCheck = Explanation['checks'][number];

const PLACEHOLDER = /\{(\w+)\}/g;

/**
 * Quotes a value from a log as one argument that sh, zsh, fish and PowerShell all read alike. Undefined if no quoting
 * is safe in all of them, or if a program could take the value for an option.
 */
export function shellWord(value: string | undefined): string | undefined {
  if (!value || value.startsWith('-')) return undefined;
  if (/^[\w.:/-]+$/.test(value)) return value;
  return /^[ -~]+$/.test(value) && !/['"\\&|%^]/.test(value) ? `'${value}'` : undefined;
}

/**
 * Fills in the placeholders of checks, and removes duplicates. A check with a missing value keeps its purpose but
 * loses its command, and comes after a check that finds the value.
 */
export function fillChecks(checks: Check[], values: PlaceholderValues): FilledCheck[] {
  const filled = checks.flatMap((check): FilledCheck[] => {
    const own = fill(check, values);
    if (own.command || !check.command) return [own];
    const missing = missingIn(check.fallbacks?.at(-1) ?? check.command, values);
    const finder = FINDERS.filter(({ finds }) => finds.some((name) => missing.includes(name)))
      .filter(({ given }) => given === undefined || values[given])
      .map((each) => fill(each.check, values))
      .find(({ command }) => command);
    return finder ? [finder, own] : [own];
  });
  return uniqueChecks(filled);
}

export function uniqueChecks(checks: FilledCheck[]): FilledCheck[] {
  const keyOf = ({ command, purpose }: FilledCheck): string => command ?? purpose;
  return checks.filter((check, n) => checks.findIndex((other) => keyOf(other) === keyOf(check)) === n);
}

function fill({ purpose, command, fallbacks = [], query }: Check, values: PlaceholderValues): FilledCheck {
  if (query) return { purpose, command: query };
  const usable = [command, ...fallbacks].find((each) => each && missingIn(each, values).length === 0);
  if (!usable) return { purpose };
  return { purpose, command: usable.replace(PLACEHOLDER, (_, name: string) => shellWord(values[name]) ?? '') };
}

function missingIn(command: string, values: PlaceholderValues): string[] {
  return [...command.matchAll(PLACEHOLDER)].map(([, name]) => name).filter((name) => !shellWord(values[name]));
}
