/** Makes the `validateInput` of an input box from a request that parses the text on the server, or answers null. */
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
