import type { IncidentKind } from '../catalogue/kinds';
import type { Severity } from '../protocol/common';

export interface DiagnosisSettings {
  /** A request is slow from this many milliseconds. */
  slowThresholdMs: number;
  /** Replaces the severity of a kind's incidents. `off` drops them. */
  severity: Partial<Record<IncidentKind, Severity | 'off'>>;
  /** Messages that the user calls routine: each is a part of a message, compared with its values masked. */
  routineMessages: string[];
}

export const DEFAULT_SETTINGS: DiagnosisSettings = { slowThresholdMs: 500, severity: {}, routineMessages: [] };
