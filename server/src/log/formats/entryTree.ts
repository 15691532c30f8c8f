// Finds the entries in nested objects and lists, from a JSON or YAML parser's events. An entry is an outermost value or
// an item of a list. The objects inside it give it fields; a list inside it may hold entries of its own.
import { Escape } from '../escapes';
import { decodeLine, type Line } from '../line';
import { addField, emptyEntry, fieldNamed, hasText, isFromLog, type Entry } from './entry';

/** An object or a list that is open. */
interface Frame {
  /**
   * A `row` is a list that is one entry, and `names` name its cells. A `part` is an object within an entry. The journal
   * gives a text with control characters as `bytes`.
   */
  kind: 'list' | 'entry' | 'row' | 'names' | 'part' | 'bytes' | 'skipped';
  isList: boolean;
  /** The entry that it is, or is within. */
  entry: Entry;
  /** The keys from that entry to here, each followed by a dot. */
  path: string;
  /** In an object, the key whose value comes next. */
  key: string | undefined;
  /** CloudWatch writes a row as `[{"field": name, "value": value}]`. This is that name. */
  fieldName: string | undefined;
  /** How many values it has had. */
  count: number;
  /** Whether it has a key that a JSON record has, and whether that key proves it to be one. */
  record: 'no' | 'maybe' | 'yes';
  hasEntries: boolean;
  /** The length of `doubtful` when it opened. */
  firstDoubtful: number;
  /** The parser's own number for where it starts. */
  start: number;
}

export interface EntryTree {
  frames: Frame[];
  /** Entries that are complete. The caller takes them. */
  found: Entry[];
  /** Entries that count only if one that is surely from a log follows. */
  doubtful: Entry[];
  /** Whether an entry that is surely from a log has been found. */
  isExport: boolean;
  columns: string[];
}

/** Gives an object's own text. With `onlyRecord`, undefined unless that text is a record. */
export type OwnText = (start: number, onlyRecord: boolean) => Pick<Entry, 'lines' | 'head'> | undefined;

/** Loki writes a row as `[time, line]`. */
const UNNAMED_COLUMNS = ['timestamp', 'line'];
/** Azure and Splunk list the names of the columns under one of these keys, before the rows. */
const COLUMN_LISTS = ['columns', 'fields'];
/** Anything deeper is skipped. */
const MAX_DEPTH = 100;

export function emptyTree(isExport: boolean = false): EntryTree {
  return { frames: [], found: [], doubtful: [], isExport, columns: [] };
}

/** Whether the next value would stand in an object without a key, which happens where that object was cut short. */
export function lacksKey({ frames }: EntryTree): boolean {
  const frame = frames.at(-1);
  return frame !== undefined && !frame.isList && frame.key === undefined;
}

export function open(tree: EntryTree, isList: boolean, start: number): void {
  const parent = tree.frames.at(-1);
  const kind = tree.frames.length >= MAX_DEPTH ? 'skipped' : kindWithin(parent, isList);
  const isOwnEntry = !parent || kind === 'entry' || kind === 'row';
  tree.frames.push({
    kind,
    isList,
    entry: isOwnEntry ? emptyEntry() : parent.entry,
    path: kind === 'part' && parent?.key !== undefined ? `${parent.path}${parent.key}.` : '',
    key: undefined,
    fieldName: undefined,
    count: 0,
    record: 'no',
    hasEntries: false,
    firstDoubtful: tree.doubtful.length,
    start,
  });
  if (kind === 'names' && isList) tree.columns = [];
  if (parent) parent.key = undefined;
}

function kindWithin(parent: Frame | undefined, isList: boolean): Frame['kind'] {
  if (!parent) return isList ? 'list' : 'entry';
  if (parent.kind === 'skipped' || parent.record === 'yes') return 'skipped';
  if (parent.kind === 'list') return isList ? 'row' : 'entry';
  if (parent.kind === 'names') return isList ? 'skipped' : 'names';
  if (!isList) return 'part';
  if (parent.key === 'MESSAGE') return 'bytes';
  if (COLUMN_LISTS.includes(parent.key ?? '')) return 'names';
  // The items of a Kubernetes list are objects, which may quote a log.
  return parent.kind === 'row' || parent.key === 'items' || parent.entry.lines ? 'skipped' : 'list';
}

/** A key or a value. `lines` gives its text in the file, and is undefined if it is no string. */
export function addScalar(tree: EntryTree, value: string, lines: (() => Line[]) | undefined): void {
  const { frames, columns } = tree;
  const frame = frames.at(-1);
  if (!frame) return;
  const { key, kind } = frame;
  frame.key = frame.isList || key !== undefined ? undefined : value;
  if (frame.key !== undefined) return;
  if (kind === 'entry' || kind === 'part' || kind === 'row') addValue(tree, frame, key, value, lines);
  else if (kind === 'names' && (key ?? 'name') === 'name') columns.push(value);
  // A query can leave nothing but the lines, in an outermost list.
  else if (kind === 'list' && lines && frames.length === 1) addLine(tree, lines());
}

function addValue(
  { frames, columns }: EntryTree,
  frame: Frame,
  key: string | undefined,
  value: string,
  lines: (() => Line[]) | undefined,
): void {
  if (key === 'msg' || key === 'auditID') frame.record = 'yes';
  else if (key === 'message' && frame.record === 'no') frame.record = 'maybe';
  else if (key === 'field' && frames.at(-2)?.kind === 'row') frame.fieldName = value;
  const names = columns.length > 0 ? columns : UNNAMED_COLUMNS;
  const path = key === undefined ? names.at(frame.count++) : (key === 'value' && frame.fieldName) || frame.path + key;
  const name = path === undefined ? undefined : fieldNamed(path);
  if (name && (lines || name.role !== 'text')) addField(frame.entry, name, value, lines ?? ((): Line[] => []));
}

export function close(tree: EntryTree, ownText: OwnText): void {
  const frame = tree.frames.pop();
  if (!frame || frame.hasEntries || frame.kind === 'skipped' || frame.kind === 'names') return;
  const { entry, kind, start } = frame;
  if (kind === 'bytes') {
    entry.lines = ownText(start, false)?.lines?.map((line) => decodeLine(line, Escape.byteList));
    entry.ranks.text = -1;
  }
  const record = frame.record === 'no' ? undefined : ownText(start, true);
  if (record) {
    Object.assign(entry, record).ranks.text = -1;
    // These are the record's own fields, and say nothing about who wrote it.
    if (kind === 'entry') entry.values = {};
  }
  if (kind === 'entry' || kind === 'row') closeEntry(tree, frame, ownText);
  else if (kind === 'list') {
    for (const item of tree.doubtful.splice(frame.firstDoubtful)) if (hasText(item)) tree.doubtful.push(item);
  }
}

function closeEntry(tree: EntryTree, { entry, kind, start, firstDoubtful }: Frame, ownText: OwnText): void {
  const { frames, doubtful } = tree;
  const isAmongEntries = frames.at(-1)?.hasEntries ?? tree.isExport;
  const isSure = isAmongEntries || isFromLog(entry);
  if (entry.lines || isSure) doubtful.length = firstDoubtful;
  if (!entry.lines && doubtful.length > firstDoubtful) return;
  // An entry without text is kept as it stands, so that it is counted and searched for known errors.
  if (!entry.lines && kind !== 'row') Object.assign(entry, ownText(start, false));
  for (const outer of frames.toReversed()) entry.values = { ...outer.entry.values, ...entry.values };
  addEntry(tree, entry, isSure);
}

function addLine(tree: EntryTree, lines: Line[]): void {
  const entry = { lines, values: {}, ranks: { text: 0 } };
  addEntry(tree, entry, tree.isExport || isFromLog(entry));
}

function addEntry(tree: EntryTree, entry: Entry, isSure: boolean): void {
  const { frames, doubtful } = tree;
  doubtful.push(entry);
  if (!isSure) return;
  for (const each of doubtful.splice(0)) tree.found.push(each);
  for (const outer of frames) outer.hasEntries = true;
  tree.isExport = true;
}
