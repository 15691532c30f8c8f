// Entries as YAML: one document each from gcloud, or the items of a list.
import { EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException, type ScalarEvent } from 'js-yaml';
import { firstIndex } from '../../util/search';
import { Escape, isEscaped } from '../escapes';
import { headOf } from '../head';
import { readYaml } from '../headers/yaml';
import { MAX_RECORD_CHARS } from '../limits';
import { decodeLine, plainLine, sliceLine, textOf, type Line } from '../line';
import { TIME_FIELD_NAMES, type Entry } from './entry';
import { addScalar, close, emptyTree, open, type OwnText } from './entryTree';
import type { ExportOutput, ExportReader } from './exportReader';

const KEY = String.raw`['"]?[A-Za-z_@][\w@]{0,60}['"]?:(?: |$)`;
const PART_START = new RegExp(String.raw`^(?:---\s*$|(?:- ){1,2}${KEY})`);
const OUTER_KEY = new RegExp(`^${KEY}`);
/** Manifests are YAML too, and are told from entries before the cost of parsing them. */
const TIME_FIELD = new RegExp(
  String.raw`^[ -]{0,4}(?:field: )?['"]?(?:${TIME_FIELD_NAMES.join('|')})['"]?(?::|$)`,
  'im',
);
/** The key above a list of entries. */
const HEADING = /^\w+:$/;

/** A document, or one item of an outermost list. Each is parsed on its own, so a file of any size can be read. */
interface Part {
  text: string;
  lines: Line[];
  /** Where each line starts in `text`. */
  starts: number[];
}

export class YamlDocuments implements ExportReader {
  state: Part = { text: '', lines: [], starts: [] };
  readonly #output: ExportOutput;

  constructor(output: ExportOutput) {
    this.#output = output;
  }

  take(line: Line, text: string): boolean {
    const first = textOf(this.state.lines[0] ?? []);
    const [startsPart, isKey] = [PART_START.test(text), OUTER_KEY.test(text)];
    const isInList = first.startsWith('- ');
    const isUnderHeading = text.startsWith('- ') && HEADING.test(first) && this.state.lines.length === 1;
    const goesOn = first !== '' && (startsPart ? isUnderHeading : isKey ? !isInList : /^[ ']/.test(text));
    if (!goesOn || line[0].column > 0 || this.state.text.length > MAX_RECORD_CHARS) {
      this.flush();
      if (!startsPart && !isKey) return false;
    }
    const part = this.state;
    part.text += '\n'.repeat(line[0].line - (part.lines.at(-1) ?? line)[0].line);
    part.starts.push(part.text.length);
    part.lines.push(line);
    part.text += text;
    return true;
  }

  flush(): void {
    const part = this.state;
    if (part.lines.length === 0) return;
    this.state = { text: '', lines: [], starts: [] };
    const entries = TIME_FIELD.test(part.text) ? entriesOf(part) : [];
    for (const entry of entries) this.#output.onEntry(entry);
    if (entries.length === 0) for (const line of part.lines) this.#output.onOtherLine(line);
  }
}

/** None if the text is not valid YAML. */
function entriesOf(part: Part): Entry[] {
  const tree = emptyTree();
  try {
    for (const event of parseEvents(part.text, {})) {
      if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE)
        open(tree, event.type === EVENT_ID.SEQUENCE, event.start);
      else if (event.type === EVENT_ID.POP) close(tree, (start, onlyRecord) => mappingAt(part, start, onlyRecord));
      else if (event.type === EVENT_ID.ALIAS) addScalar(tree, '', undefined);
      else if (event.type === EVENT_ID.SCALAR)
        addScalar(tree, getScalarValue(part.text, event), () => linesOf(part, event));
    }
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
  }
  return tree.found;
}

/** The lines of the mapping whose first key is at `start`, without their indentation. */
function mappingAt({ lines, starts }: Part, start: number, onlyRecord: boolean): ReturnType<OwnText> {
  const first = firstIndex(starts.length, (n) => starts[n] > start) - 1;
  const indent = start - starts[first];
  const own: Line[] = [];
  for (let n = first; n < lines.length && (n === first || textOf(lines[n]).search(/\S|$/) >= indent); n++) {
    const [{ start: offset, line }] = lines[n];
    // In a quoted value, an empty line stands for a line break.
    if (n > first && lines[n - 1][0].line < line - 1) own.push(plainLine('', offset, line, 0));
    own.push(sliceLine(lines[n], indent));
  }
  const kept = own.filter((line) => line.length > 0);
  const head = onlyRecord ? readYaml(kept.map(textOf).join('\n')) : headOf('unparsed', 'unknown', 0);
  return head && { lines: kept, head };
}

/** A value's text as pieces of the file. Where YAML has folded a line, a space of the indentation stands for the break. */
function linesOf({ lines, starts }: Part, { valueStart, valueEnd, style, indent }: ScalarEvent): Line[] {
  const isBlock = style === SCALAR_STYLE.LITERAL_BLOCK || style === SCALAR_STYLE.FOLDED_BLOCK;
  const result: Line[] = [];
  /** What joins the last line to the next, if it is folded. */
  let joint: ' ' | '' | undefined;
  const first = Math.max(0, firstIndex(starts.length, (n) => starts[n] > valueStart) - 1);
  for (let n = first; n < lines.length && starts[n] < valueEnd; n++) {
    const text = textOf(lines[n]).slice(0, valueEnd - starts[n]);
    const from = Math.max(valueStart - starts[n], isBlock ? indent : n === first ? 0 : text.search(/\S|$/));
    const isFolded = style !== SCALAR_STYLE.LITERAL_BLOCK && !(isBlock && /\s/.test(text.charAt(from)));
    const hasBreakEscaped = style === SCALAR_STYLE.DOUBLE_QUOTED && isEscaped(text, text.length, from);
    const joins = isFolded && joint !== undefined && lines[n][0].line === lines[n - 1][0].line + 1;
    const own = sliceLine(lines[n], joins && joint ? from - 1 : from, text.length - Number(hasBreakEscaped));
    if (joins) result[result.length - 1].push(...own);
    else result.push(own);
    joint = isFolded ? (hasBreakEscaped ? '' : ' ') : undefined;
  }
  if (style === SCALAR_STYLE.SINGLE_QUOTED) return result.map((line) => decodeLine(line, Escape.yamlSingle));
  return style === SCALAR_STYLE.DOUBLE_QUOTED ? result.map((line) => decodeLine(line, Escape.yamlDouble)) : result;
}
