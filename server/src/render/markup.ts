// Rich text as data. Callers build blocks once, and only `toMarkdown` and `toPlainText` deal with escaping.
import { singleLine } from '../query/labels/singleLine';

/** A string is always shown as plain text, never read as markup. `href` must never come from a log. */
export type Inline = string | { code: string } | { strong: string } | { label: string; href: string };

export type Block =
  | { type: 'paragraph'; content: Inline[] }
  | { type: 'heading'; level: number; text: string }
  | { type: 'list'; items: Inline[][] }
  | { type: 'table'; columns: Column[]; rows: Inline[][][] }
  | { type: 'preformatted'; text: string }
  | { type: 'rule' };

interface Column {
  title: string;
  numeric?: boolean;
}

export const RULE: Block = { type: 'rule' };

export function code(text: string): Inline {
  return { code: text };
}

export function strong(text: string): Inline {
  return { strong: text };
}

export function paragraph(...content: Inline[]): Block {
  return { type: 'paragraph', content };
}

export function heading(level: number, text: string): Block {
  return { type: 'heading', level, text };
}

export function list(items: Inline[][]): Block {
  return { type: 'list', items };
}

/** Joins short facts into one line, separated by dots. Empty facts are left out. */
export function facts(...parts: Inline[][]): Block[] {
  const content = parts.filter((part) => part.length > 0).flatMap((part, n) => (n === 0 ? part : [' · ', ...part]));
  return content.length > 0 ? [paragraph(...content)] : [];
}

export function toMarkdown(blocks: Block[]): string {
  return blocks.map(markdownBlock).join('\n\n');
}

export function toPlainText(blocks: Block[]): string {
  return blocks.flatMap((block) => (block.type === 'rule' ? [] : [plainBlock(block)])).join('\n\n');
}

function markdownBlock(block: Block): string {
  switch (block.type) {
    case 'paragraph':
      return block.content
        .map(markdownInline)
        .join('')
        .trimStart()
        .replace(/^(\d*)([-+=.)])(?=[\s=-]|$)/, '$1\\$2');
    case 'heading':
      return `${'#'.repeat(block.level)} ${escapeMarkdown(block.text)}`;
    case 'list':
      return block.items.map((item) => `- ${markdownBlock(paragraph(...item))}`).join('\n');
    case 'table': {
      // Markdown parsers disagree about an escaped `|` in a cell's code span, so it is replaced with a similar
      // character.
      const cell = (content: Inline[]): string => content.map(markdownInline).join('').replaceAll('|', '¦');
      const head = block.columns.map(({ title }) => cell([title]));
      const alignment = block.columns.map(({ numeric }) => (numeric ? '--:' : ':--'));
      return [head, alignment, ...block.rows.map((row) => row.map(cell))]
        .map((cells) => `| ${cells.join(' | ')} |`)
        .join('\n');
    }
    case 'preformatted': {
      const fence = fenceFor(block.text, 3);
      return `${fence}text\n${withoutControls(block.text)}\n${fence}`;
    }
    case 'rule':
      return '---';
  }
}

function markdownInline(inline: Inline): string {
  if (typeof inline === 'string') return escapeMarkdown(inline);
  if ('strong' in inline) return `**${escapeMarkdown(inline.strong).trim()}**`;
  if ('href' in inline) return `[${escapeMarkdown(inline.label)}](${inline.href})`;
  const text = singleLine(inline.code).trim();
  if (text === '') return '';
  const fence = fenceFor(text, 1);
  return text.includes('`') ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** Escapes Markdown syntax, and stops bare URLs and e-mail addresses from becoming links. */
function escapeMarkdown(text: string): string {
  return singleLine(text).replace(/[\\`*_[\]<>&~#$@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

function fenceFor(text: string, shortest: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

function withoutControls(text: string): string {
  return text.split('\n').map(singleLine).join('\n');
}

function plainBlock(block: Exclude<Block, { type: 'rule' }>): string {
  if (block.type === 'preformatted') return withoutControls(block.text);
  if (block.type === 'paragraph') return plainLine(block.content);
  if (block.type === 'heading') return singleLine(block.text);
  if (block.type === 'list') return block.items.map((item) => `- ${plainLine(item)}`).join('\n');
  const rows = [block.columns.map(({ title }) => title), ...block.rows.map((row) => row.map(plainLine))];
  const widths = block.columns.map((_, n) => rows.reduce((widest, row) => Math.max(widest, row[n].length), 0));
  const pad = (cell: string, n: number): string =>
    block.columns[n].numeric ? cell.padStart(widths[n]) : cell.padEnd(widths[n]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

function plainLine(content: Inline[]): string {
  const plain = (inline: Inline): string => {
    if (typeof inline === 'string') return inline;
    if ('href' in inline) return `${inline.label}: ${inline.href}`;
    return 'code' in inline ? inline.code : inline.strong;
  };
  return singleLine(content.map(plain).join(''));
}
