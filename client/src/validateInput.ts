/** Makes an input box's `validateInput`. `parse` asks the server to parse the text, and gives null for invalid text. */
export function validateWith(
  parse: (text: string) => Promise<unknown>,
  hint: string,
): (text: string) => Promise<string | undefined> {
  return (text) =>
    parse(text).then(
      (value) => (value === null ? hint : undefined),
      // If the server is down, accept the text: the command's next request fails too, and that error is shown.
      () => undefined,
    );
}
