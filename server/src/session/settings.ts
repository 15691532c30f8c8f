import { INCIDENT_KINDS } from '../catalogue/kinds';
import { DEFAULT_SETTINGS, type DiagnosisSettings } from '../diagnose/settings';
import { MIN_SLOW_MS } from '../observe/httpTiming';
import type { RoutineEntry } from '../protocol/server/routine';

const SEVERITIES = ['error', 'warning', 'info', 'off'] as const;

interface CheckedSettings {
  settings: DiagnosisSettings;
  /** One sentence for each value that could not be used as it was. */
  problems: string[];
}

/** Reads the `klogAnalyzer` section of the settings. An invalid value is replaced or left out, and the others still apply. */
export function readSettings(section: unknown): CheckedSettings {
  const { slowThresholdMs, severity, routineMessages } = isObject(section) ? section : {};
  const problems: string[] = [];
  const report = (problem: string): void => void problems.push(`klogAnalyzer.${problem}.`);
  const settings = {
    slowThresholdMs: readThreshold(slowThresholdMs ?? DEFAULT_SETTINGS.slowThresholdMs, report),
    severity: readSeverity(severity ?? {}, report),
    routineMessages: readMessages(routineMessages ?? [], report),
  };
  return { settings, problems };
}

/**
 * Whether `ms` is a valid threshold for slow requests. The scan does not record requests shorter than `MIN_SLOW_MS`.
 */
export function isSlowThreshold(ms: number): boolean {
  return ms >= MIN_SLOW_MS;
}

type Report = (problem: string) => void;

function readThreshold(value: unknown, report: Report): number {
  if (typeof value === 'number' && isSlowThreshold(value)) return value;
  const used = typeof value === 'number' ? MIN_SLOW_MS : DEFAULT_SETTINGS.slowThresholdMs;
  report(`slowThresholdMs must be a number of at least ${MIN_SLOW_MS}, so ${used} is used`);
  return used;
}

function readSeverity(value: unknown, report: Report): DiagnosisSettings['severity'] {
  const severities: DiagnosisSettings['severity'] = {};
  // Neovim's Lua cannot tell an empty object from an empty list, so it may send either.
  if (Array.isArray(value) && value.length === 0) return severities;
  if (!isObject(value)) report('severity must be an object that gives a severity for each kind');
  for (const [name, wanted] of Object.entries(isObject(value) ? value : {})) {
    const kind = INCIDENT_KINDS.find((known) => known === name);
    const severity = SEVERITIES.find((known) => known === wanted);
    if (!kind) report(`severity names "${name}", which is no kind of incident`);
    else if (!severity) report(`severity of ${kind} must be one of ${SEVERITIES.join(', ')}`);
    else severities[kind] = severity;
  }
  return severities;
}

function readMessages(value: unknown, report: Report): RoutineEntry[] {
  if (!Array.isArray(value) || !value.every(isRoutineEntry))
    report(
      'routineMessages must be a list of texts, none of them empty, and of rules that have either a message or a kind',
    );
  return Array.isArray(value) ? value.filter(isRoutineEntry) : [];
}

/** A rule with a key that is misspelt is refused, because without that key it would hide more than was meant. */
function isRoutineEntry(item: unknown): item is RoutineEntry {
  const isText = (text: unknown): boolean => typeof text === 'string' && text.trim() !== '';
  if (!isObject(item)) return isText(item);
  const keys = 'message' in item ? ['message', 'subject'] : ['kind', 'cause', 'subject'];
  const isWellFormed = Object.entries(item).every(([key, text]) => keys.includes(key) && isText(text));
  return isWellFormed && ('message' in item || INCIDENT_KINDS.some((kind) => kind === item.kind));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
