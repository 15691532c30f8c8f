import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import type { Severity } from '../protocol/common';
import type { Problem } from '../render/problems';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function toDiagnostic({ range, severity, code, message, related }: Problem): Diagnostic {
  return { range, severity: SEVERITIES[severity], source: 'klog-analyzer', code, message, relatedInformation: related };
}
