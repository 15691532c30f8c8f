import type { Check } from '../../catalogue/entry';

export type PlaceholderValues = Readonly<Record<string, string | undefined>>;

/**
 * A log's value as one argument that sh, zsh, fish and PowerShell all read alike. Undefined where there is no such
 * spelling, or where a program could take it for an option.
 */
export function shellWord(value: string | undefined): string | undefined {
  if (!value || value.startsWith('-')) return undefined;
  if (/^[\w.:/-]+$/.test(value)) return value;
  return /^[ -~]+$/.test(value) && !/['"\\&|%^]/.test(value) ? `'${value}'` : undefined;
}

/** The checks with their commands filled in, each once. A check whose values the log does not give keeps its purpose. */
export function fillChecks(checks: Check[], values: PlaceholderValues): Check[] {
  const unique = checks.filter(
    (check, n) =>
      checks.findIndex((other) => (other.command ?? other.purpose) === (check.command ?? check.purpose)) === n,
  );
  return unique.map(({ purpose, command }) => {
    let isComplete = true;
    const filled = command?.replace(/\{(\w+)\}/g, (_, name: string) => {
      const word = shellWord(values[name]);
      isComplete &&= word !== undefined;
      return word ?? '';
    });
    return filled && isComplete ? { purpose, command: filled } : { purpose };
  });
}
