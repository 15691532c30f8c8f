import { redactorFor, type Answer } from '../render/answers/answer';
import { redactedJson } from '../render/redaction/output';
import { escapedJson } from '../render/terminal';
import { ExitCode } from './usage';

/** Prints an answer as JSON, or as text. The text is made from the redacted JSON, so it shortens no secret. */
export async function print<Json extends object>(
  { json, quotes }: Answer<Json>,
  textOf: (json: Json) => string,
  { format, redact }: { format: string; redact: boolean },
): Promise<ExitCode> {
  const redactor = redact && (await redactorFor(quotes));
  if (format === 'json') process.stdout.write(escapedJson(redactedJson(json, redactor)));
  else process.stdout.write(redactor ? `${textOf(redactor.redactData(json))}\n${redactor.summary}\n` : textOf(json));
  return ExitCode.clean;
}
