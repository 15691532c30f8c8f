import { InputBoxValidationSeverity, QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import type { TimeRange } from '../../../server/src/protocol/common';
import type { Requests } from '../../../server/src/protocol/server/messages';
import type { Criterion, Filter } from '../../../server/src/protocol/server/views';
import { withoutIcons, withoutLinks } from '../escape';
import type { Server } from '../server';
import { validateWith } from '../validateInput';

type FilterChoices = Requests['klog/filterChoices']['result'];
type ParsedRange = Requests['klog/parseTimeRange']['result'];
type Ask = () => Promise<Criterion | undefined>;

/** The choices for how many records to keep around each match. The last choice is remembered in `context`. */
const CONTEXT_SIZES = [0, 1, 3, 10];
let context = 0;

/** Asks the user which records to keep. Returns undefined if the user cancels. */
export async function askForFilter(server: Server, available: FilterChoices): Promise<Filter | undefined> {
  const fixed =
    (criterion: Criterion): Ask =>
    () =>
      Promise.resolve(criterion);
  const { span } = available;
  const items: (QuickPickItem & { ask?: Ask })[] = [
    { label: 'Hide routine records', ask: fixed({ by: 'not-routine' }) },
    { label: 'Warnings and errors', ask: fixed({ by: 'severity', least: 'warning' }) },
    { label: 'Errors', ask: fixed({ by: 'severity', least: 'error' }) },
    { label: 'Text...', ask: () => askForText('text', 'Keep the records that hold this text, in any case') },
    {
      label: 'Regular expression...',
      ask: () => askForText('regex', 'Keep the records that match this JavaScript pattern'),
    },
    ...(span ? [{ label: 'Time range...', ask: () => askForTimeRange(server, span, available) }] : []),
    { label: 'Incident...', ask: () => askForChoice(available, 'incident', 'This log has no incidents') },
    { label: 'Client...', ask: () => askForChoice(available, 'client') },
    { label: 'Source file...', ask: () => askForChoice(available, 'file') },
    { label: 'Audit id...', ask: () => askForChoice(available, 'audit') },
    { label: '', kind: QuickPickItemKind.Separator },
    {
      label: `Context: ${context || 'no'} ${context === 1 ? 'record' : 'records'} around each match`,
      description: 'select to change',
    },
  ];
  const item = await window.showQuickPick(items, { title: 'Filter Log', placeHolder: 'Keep whole records by' });
  if (!item) return undefined;
  if (!item.ask) {
    context = CONTEXT_SIZES[(CONTEXT_SIZES.indexOf(context) + 1) % CONTEXT_SIZES.length];
    return askForFilter(server, available);
  }
  const criterion = await item.ask();
  return criterion && { criteria: [criterion], context };
}

async function askForText(
  by: Extract<Criterion, { value: string }>['by'],
  prompt: string,
): Promise<Criterion | undefined> {
  const value = await window.showInputBox({ title: 'Filter Log', prompt });
  return value ? { by, value } : undefined;
}

async function askForTimeRange(
  server: Server,
  span: TimeRange,
  { sessionUri, shifted }: FilterChoices,
): Promise<Criterion | undefined> {
  const parse = (text: string): Promise<ParsedRange> =>
    server.request('klog/parseTimeRange', { uri: sessionUri, text });
  const text = await window.showInputBox({
    title: 'Filter Log',
    prompt: shifted
      ? `From and to, with clocks shifted: ${withoutLinks(shifted)}`
      : "From and to, on the log's own clock",
    value: await server.request('klog/formatTimeRange', span),
    validateInput: validateWith(parse, (parsed) =>
      'problem' in parsed
        ? parsed.problem
        : { message: `Keeps ${parsed.text}.`, severity: InputBoxValidationSeverity.Info },
    ),
  });
  if (text === undefined) return undefined;
  const parsed = await parse(text);
  if ('problem' in parsed) throw new Error(parsed.problem);
  return { by: 'time', ...parsed.range };
}

async function askForChoice(
  { choices }: FilterChoices,
  by: 'incident' | 'client' | 'file' | 'audit',
  messageIfNone?: string,
): Promise<Criterion | undefined> {
  const items = choices
    .filter(({ criterion }) => criterion.by === by)
    .map((choice) => ({ ...choice, label: withoutIcons(choice.label) }));
  const other = by === 'incident' ? [] : [{ label: 'Another...', alwaysShow: true, criterion: undefined }];
  const askForOther: Ask = async () =>
    by === 'incident' ? undefined : askForText(by, `The ${by === 'audit' ? 'audit id' : by} to keep`);
  if (items.length === 0 && other.length > 0) return askForOther();
  const item = await window.showQuickPick([...items, ...other], {
    title: 'Filter Log',
    placeHolder: items.length === 0 ? messageIfNone : undefined,
  });
  return item && (item.criterion ?? askForOther());
}
