import type { IncidentKind } from '../catalogue/kinds';
import type { Severity } from '../protocol/common';
import type { RoutineEntry } from '../protocol/server/routine';

export interface DiagnosisSettings {
  /** A request is slow from this many milliseconds. */
  slowThresholdMs: number;
  /** Replaces the severity of a kind's incidents. `off` drops them. */
  severity: Partial<Record<IncidentKind, Severity | 'off'>>;
  /** What the user calls routine. */
  routineMessages: RoutineEntry[];
}

export const DEFAULT_SETTINGS: DiagnosisSettings = { slowThresholdMs: 500, severity: {}, routineMessages: [] };
