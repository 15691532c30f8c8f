// A command's whole output, redacted if there is a redactor, with the note that says what was replaced.
import type { Redactor } from './redactor';

export function redactedText(text: string, redactor: Redactor | false): string {
  return redactor ? `${redactor.redact(text)}\n${redactor.summary}\n` : text;
}

export function redactedJson(data: object, redactor: Redactor | false): object {
  return redactor ? { ...redactor.redactData(data), redaction: redactor.summary } : data;
}
