type Child = Node | string | false | undefined;

/** Makes an element. A string becomes a text node, so nothing from a log is ever read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const node = element('button', className, ...children);
  node.type = 'button';
  node.addEventListener('click', onClick);
  return node;
}

/**
 * A button that sends the focus to an editor. A click on it does not focus the page. VS Code notices a page's focus up
 * to 250 ms late, and a jump that is under way by then would open its log in the page's editor group.
 */
export function editorLink(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const node = button(className, onClick, ...children);
  node.addEventListener('mousedown', (event) => event.preventDefault());
  return node;
}
