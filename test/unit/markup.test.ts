import { describe, expect, it } from 'vitest';
import { code, paragraph, toMarkdown } from '../../server/src';

describe('Markdown', () => {
  it.each([
    ['<img src=x>', String.raw`\<img src=x\>`],
    ['![a](command:b)', String.raw`!\[a\](command:b)`],
    ['https://example.com www.example.com', String.raw`https\://example.com www\.example.com`],
    ['one\n\n# two', String.raw`one \# two`],
    ['- item', String.raw`\- item`],
    ['1. item', String.raw`1\. item`],
    ['1.9 ms', '1.9 ms'],
  ])('keeps %j as text', (text, markdown) => {
    expect(toMarkdown([paragraph(text)])).toBe(markdown);
  });

  it('lets nothing out of a code span, a cell or a block', () => {
    expect(toMarkdown([paragraph(code('a`` <b>'))])).toBe('``` a`` <b> ```');
    expect(toMarkdown([{ type: 'table', columns: [{ title: 'x' }], rows: [[[code('a|b')]]] }])).toContain('| `a¦b` |');
    expect(toMarkdown([{ type: 'preformatted', text: '```\n<b>' }])).toBe('````text\n```\n<b>\n````');
  });
});
