import type { Check } from '../../catalogue/advice';

/** Values from a log for the `{name}` placeholders in a check's command. */
export type PlaceholderValues = Readonly<Record<string, string | undefined>>;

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
 * Removes duplicate checks and fills in the placeholders of their commands. A check with a missing value keeps its
 * purpose but loses its command.
 */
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
