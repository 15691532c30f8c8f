// Log text and file names are untrusted, and VS Code gives some character sequences a meaning.

/** A notification would turn `[text](command:…)` into a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

/** A label would draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}
