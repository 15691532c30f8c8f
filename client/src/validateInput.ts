import type { InputBoxValidationMessage } from 'vscode';

type Remark = string | InputBoxValidationMessage | undefined;

/** Makes an input box's `validateInput`. `parse` asks the server to parse the text, and `remarkOn` judges its answer. */
export function validateWith<Parsed>(
  parse: (text: string) => Promise<Parsed>,
  remarkOn: (parsed: Parsed) => Remark,
): (text: string) => Promise<Remark> {
  // If the server is down, accept the text: the command's next request fails too, and that error is shown.
  return (text) => parse(text).then(remarkOn, () => undefined);
}
