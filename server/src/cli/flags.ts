// The flags that several commands have.
import { DEFAULT_SETTINGS, type DiagnosisSettings } from '../diagnose/settings';
import { hasWords } from '../diagnose/userRoutine';
import { MIN_SLOW_MS } from '../observe/httpTiming';
import type { Page } from '../render/answers/answer';
import { isSlowThreshold } from '../session/settings';
import { UsageError } from './usage';

export const COMMON_FLAGS = {
  format: { type: 'string', default: 'text' },
  redact: { type: 'boolean', default: false },
  'slow-ms': { type: 'string', default: String(DEFAULT_SETTINGS.slowThresholdMs) },
  routine: { type: 'string', multiple: true },
} as const;

/** For the commands that put all their logs on one clock. */
export const CLOCK_FLAGS = {
  shift: { type: 'string', multiple: true },
  since: { type: 'string' },
  until: { type: 'string' },
} as const;

export const LIMIT_FLAG = { limit: { type: 'string' } } as const;

export interface SettingFlags {
  'slow-ms': string;
  routine?: string[];
}

export function settingsFrom({ 'slow-ms': slowMs, routine = [] }: SettingFlags): Partial<DiagnosisSettings> {
  const slowThresholdMs = Number(slowMs);
  if (!isSlowThreshold(slowThresholdMs)) throw new UsageError(`--slow-ms takes a number from ${MIN_SLOW_MS} up`);
  const wordless = routine.find((text) => !hasWords(text));
  if (wordless !== undefined) throw new UsageError(`--routine takes words of a message, not "${wordless}"`);
  return { slowThresholdMs, routineMessages: routine };
}

/** Without `--limit`, JSON has every row and text has `textRows` of them. */
export function pageFrom({ format, limit }: { format: string; limit?: string }, textRows: number): Page {
  if (limit !== undefined) return { offset: 0, limit: wholeNumber('limit', limit) };
  return { offset: 0, limit: format === 'text' ? textRows : Infinity };
}

export function wholeNumber(flag: string, text: string, most: number = Infinity): number {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new UsageError(`--${flag} takes a whole number${most < Infinity ? ` up to ${most}` : ''}, not "${text}"`);
}
