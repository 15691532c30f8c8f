import type { TimeClass } from '../../../server/src/protocol/common';
import type { TimelineMark } from '../../../server/src/protocol/server/timeline';

export const TIME_NAMES: Record<TimeClass, string> = {
  etcd: 'etcd',
  read: 'Read',
  webhook: 'Webhook',
  response: 'Response',
  stall: 'Apiserver stall',
  other: 'Other',
  unknown: 'Unattributed',
};

const TILE = 8;
/** The SVG path of the hatch pattern for each time class, so that the classes differ in more than colour. */
const HATCHING: Record<TimeClass, string> = {
  etcd: '',
  read: 'M-2 2L2 -2M0 8L8 0M6 10L10 6',
  webhook: 'M-2 6L2 10M0 0L8 8M6 -2L10 2',
  response: 'M1 2h2M5 6h2',
  stall: 'M0 4H8',
  other: 'M4 0V8',
  unknown: 'M0 8L8 0M0 0L8 8',
};
const SHAPES: Record<TimelineMark['type'], { path: Path2D; colour: string }> = {
  'webhook-failure': { path: new Path2D('M0 -6L6 0L0 6L-6 0Z'), colour: 'error' },
  service: { path: new Path2D('M-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0'), colour: 'info' },
  restart: { path: new Path2D('M-5 -5h10v10h-10Z'), colour: 'vscode-foreground' },
  error: { path: new Path2D('M0 -5L5.5 5H-5.5Z'), colour: 'warning' },
};

let colours = new Map<string, string>();
let patterns = new Map<TimeClass, CanvasPattern | string>();
const letterWidths = new Map<string, number>();

export function onThemeChange(listener: () => void): void {
  new MutationObserver(() => {
    colours = new Map();
    patterns = new Map();
    letterWidths.clear();
    listener();
  }).observe(document.documentElement, { attributeFilter: ['style'] });
}

/** The value of a CSS variable, by its name without the dashes. */
function cssVariable(name: string): string {
  let value = colours.get(name);
  if (value === undefined) {
    value = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
    colours.set(name, value);
  }
  return value;
}

/** Draws on a canvas in CSS pixels and the theme's colours. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  #fill: CanvasPattern | string = '';

  /** Clears the canvas, and sizes it for the screen's pixel ratio. */
  constructor(canvas: HTMLCanvasElement, width: number, height: number) {
    const [columns, rows] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    canvas.style.width = `${width}px`;
    canvas.style.height = `${height}px`;
    this.context = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.context.reset();
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.font = `11px ${cssVariable('vscode-font-family') || 'sans-serif'}`;
    this.context.textBaseline = 'middle';
  }

  box(colour: string, x: number, y: number, width: number, height: number, alpha = 1): void {
    this.context.globalAlpha = alpha;
    this.#setFill(cssVariable(colour));
    this.context.fillRect(x, y, width, height);
    this.context.globalAlpha = 1;
  }

  outline(colour: string, x: number, y: number, width: number, height: number, thickness = 1): void {
    this.context.strokeStyle = cssVariable(colour);
    this.context.lineWidth = thickness;
    this.context.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
  }

  time(timeClass: TimeClass, x: number, y: number, width: number, height: number): void {
    this.#setFill(width < TILE ? cssVariable(`time-${timeClass}`) : this.#pattern(timeClass));
    this.context.fillRect(x, y, width, height);
  }

  mark(type: TimelineMark['type'], x: number, y: number): void {
    this.context.translate(x, y);
    this.#setFill(cssVariable(SHAPES[type].colour));
    this.context.fill(SHAPES[type].path);
    this.context.translate(-x, -y);
  }

  /** Draws three arrows that fade to the right, for something that goes on. */
  openEnd(colour: string, x: number, y: number, width: number, height: number): void {
    const { context } = this;
    const step = width / 3;
    context.strokeStyle = cssVariable(colour);
    context.lineWidth = 2;
    [1, 0.7, 0.4].forEach((alpha, n) => {
      const left = x + n * step + 1;
      context.globalAlpha = alpha;
      context.beginPath();
      context.moveTo(left, y + 1);
      context.lineTo(left + step - 2, y + height / 2);
      context.lineTo(left, y + height - 1);
      context.stroke();
    });
    context.globalAlpha = 1;
  }

  /** Draws text, truncated to `room` pixels. Draws nothing if there is room for only a letter or two. */
  text(colour: string, text: string, x: number, y: number, room = Infinity): void {
    if (room < 24) return;
    const fitted = this.widthOf(text) > room ? this.#truncate(text, room) : text;
    this.#setFill(cssVariable(colour));
    this.context.fillText(fitted, x, y + 0.5);
  }

  /** Draws a rounded label in inverted colours, centred on `x` but kept between `left` and `right`. */
  tag(text: string, x: number, y: number, left: number, right: number): void {
    const width = this.widthOf(text) + 14;
    const start = Math.max(left, Math.min(x - width / 2, right - width));
    this.#setFill(cssVariable('ink'));
    this.context.beginPath();
    this.context.roundRect(start, y - 8, width, 16, 8);
    this.context.fill();
    this.text('paper', text, start + 7, y);
  }

  widthOf(text: string): number {
    let width = 0;
    for (const letter of text) {
      if (!letterWidths.has(letter)) letterWidths.set(letter, this.context.measureText(letter).width);
      width += letterWidths.get(letter) ?? 0;
    }
    return width;
  }

  /** The start of `text` and an ellipsis, together at most `room` pixels wide. */
  #truncate(text: string, room: number): string {
    let kept = '';
    let left = room - this.widthOf('…');
    for (const letter of text) {
      left -= this.widthOf(letter);
      if (left < 0) break;
      kept += letter;
    }
    return `${kept}…`;
  }

  /** Sets the fill only if it has changed: the browser parses each assignment, which is slow over thousands of bars. */
  #setFill(fill: CanvasPattern | string): void {
    if (fill !== this.#fill) this.context.fillStyle = this.#fill = fill;
  }

  #pattern(timeClass: TimeClass): CanvasPattern | string {
    let pattern = patterns.get(timeClass);
    if (pattern) return pattern;
    pattern = cssVariable(`time-${timeClass}`);
    if (HATCHING[timeClass]) {
      const tile = new OffscreenCanvas(TILE, TILE).getContext('2d') as OffscreenCanvasRenderingContext2D;
      tile.fillStyle = pattern;
      tile.fillRect(0, 0, TILE, TILE);
      tile.strokeStyle = '#ffffff50';
      tile.lineWidth = 1.5;
      tile.stroke(new Path2D(HATCHING[timeClass]));
      pattern = this.context.createPattern(tile.canvas, 'repeat') ?? pattern;
    }
    patterns.set(timeClass, pattern);
    return pattern;
  }
}
