// Measures the contrast of a page's or an editor's text by WCAG's formula. The function runs in the page, so it uses nothing outside.

export interface TextContrast {
  text: string;
  ratio: number;
}

/** The contrast of each visible text, including what the canvases draw when they next repaint. */
export async function contrastsIn(body: HTMLElement): Promise<TextContrast[]> {
  const found: TextContrast[] = [];
  const paper = getComputedStyle(body).getPropertyValue('--vscode-editor-background');
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

  function luminanceOf(layers: string[]): number {
    for (const colour of [paper, ...layers]) {
      pixel.fillStyle = colour;
      pixel.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  function note(text: string, colour: string, behind: string[]): void {
    const both = [luminanceOf([...behind, colour]), luminanceOf(behind)];
    found.push({ text, ratio: (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05) });
  }

  const backgroundsOf = (node: Element | null): string[] =>
    node ? [...backgroundsOf(node.parentElement), getComputedStyle(node).backgroundColor] : [];

  // An editor draws a line's tints, and the band of the lenses above it, in a layer of their own behind the text.
  const tints = [...body.querySelectorAll('.cdr[class*=TextEditorDecorationType]')];
  function tintsBehind(node: Element): string[] {
    const box = node.getBoundingClientRect();
    return tints.flatMap((tint) => {
      const { left, right, top, bottom } = tint.getBoundingClientRect();
      const covers = (y: number): boolean => left <= box.left && box.left < right && top <= y && y < bottom;
      const { backgroundColor, boxShadow } = getComputedStyle(tint);
      const middle = box.top + box.height / 2;
      if (covers(middle)) return [backgroundColor];
      return covers(middle + box.height) ? (/^\w+\(.*?\)/.exec(boxShadow) ?? []) : [];
    });
  }

  for (const node of body.querySelectorAll('*')) {
    if (!node.checkVisibility({ visibilityProperty: true }) || node.matches(':disabled')) continue;
    const hasText = [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
    if (hasText || node.matches('input, select'))
      note(`${node.localName}.${node.className}`, getComputedStyle(node).color, [
        ...backgroundsOf(node),
        ...tintsBehind(node),
      ]);
    if (node.matches('[placeholder]'))
      note('placeholder', getComputedStyle(node, '::placeholder').color, backgroundsOf(node));
  }

  const { prototype } = CanvasRenderingContext2D;
  const { fillText } = prototype;
  prototype.fillText = function (text: string, x: number, y: number): void {
    const { data } = this.getImageData(x, y - 4, Math.max(1, this.measureText(text).width), 8);
    const counts = new Map<string, number>();
    for (let n = 0; n < data.length; n += 4) {
      const colour = `rgb(${data[n]} ${data[n + 1]} ${data[n + 2]} / ${data[n + 3] / 255})`;
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    // A thin line that crosses the text is not its background.
    for (const [colour, count] of counts)
      if (count >= data.length / 4 / 10) note(`canvas: ${text}`, this.fillStyle as string, [colour]);
    fillText.call(this, text, x, y);
  };
  // A page repaints when the root's style changes, as it does with the theme.
  document.documentElement.style.setProperty('--repaint', String(Math.random()));
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  prototype.fillText = fillText;
  return found;
}
