import type { RecordItem } from '../protocol/common';
import type { Explanation } from '../protocol/server/explanation';
import { code, heading, list, paragraph, strong, toMarkdown, type Block, type Inline } from './markup';

type Item = Pick<RecordItem, 'place' | 'summary'>;

interface UnlinkedExplanation extends Omit<Explanation, 'record' | 'evidence'> {
  record: Item;
  evidence: { heading: string; items: Item[]; more: number }[];
}

/** An explanation as Markdown, for editors that do not have the extension's Explain panel. */
export function explanationMarkdown(explanation: Explanation): string {
  return `${toMarkdown(explanationBlocks(explanation))}\n`;
}

export function explanationBlocks(explanation: UnlinkedExplanation): Block[] {
  const { title, matters, story, record, errorChain, timeSpent, evidence, causes, limits, checks, documentation } =
    explanation;
  const section = (name: string, blocks: Block[]): Block[] => (blocks.length > 0 ? [heading(2, name), ...blocks] : []);
  const bullets = (items: Inline[][]): Block[] => (items.length > 0 ? [list(items)] : []);
  return [
    heading(1, title),
    paragraph(strong(matters)),
    ...story.map((text) => paragraph(text)),
    paragraph(...itemLine(record)),
    ...section('The error, outermost first', bullets(errorChain.map((link) => [code(link)]))),
    ...section(
      'Where its time went',
      bullets(timeSpent.map(({ label, duration, percent }) => [`${label}: ${duration}, ${percent}`])),
    ),
    ...section(
      'Evidence',
      evidence.flatMap(({ heading: name, items, more }) => [
        heading(3, name),
        list([...items.map(itemLine), ...(more > 0 ? [[`and ${more} more`]] : [])]),
      ]),
    ),
    ...section('Likely causes', bullets(causes.map((cause) => [cause]))),
    ...section('What this log cannot prove', bullets(limits.map((limit) => [limit]))),
    ...section('Check next', checkBlocks(checks)),
    ...(documentation ? [paragraph({ label: 'Documentation', href: documentation })] : []),
  ];
}

export function checkBlocks(checks: Explanation['checks']): Block[] {
  return checks.flatMap(({ purpose, command }): Block[] => [
    paragraph(purpose),
    ...(command ? [{ type: 'preformatted' as const, text: command }] : []),
  ]);
}

function itemLine({ place, summary }: Item): Inline[] {
  return [`${place}: `, code(summary)];
}
