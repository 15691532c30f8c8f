import { plural } from '../../util/wording';
import { toPlainText, type Block } from '../markup';
import { escapedSections } from '../terminal';
import type { ListJson } from './answer';

/** A list for the terminal: its summary, its body, and its notes. `shown` is how many of its rows the body covers. */
export function listText({ summary, notes, total }: ListJson, shown: number, body: string[]): string {
  const more = total > shown ? [`${plural(total - shown, 'more row')}; --limit ${total} shows all.`] : [];
  const sections = [[summary], shown > 0 ? body : [], [...more, ...notes.map((note) => `Note: ${note}`)]];
  return escapedSections(sections);
}

/** Aligned columns. A title that starts with `>` marks a column of numbers. */
export function tableLines(titles: string[], rows: string[][]): string[] {
  const table: Block = {
    type: 'table',
    columns: titles.map((title) => ({ title: title.replace(/^>/, ''), numeric: title.startsWith('>') })),
    rows: rows.map((row) => row.map((cell) => [cell])),
  };
  return toPlainText([table]).split('\n');
}
