// The tools that an assistant gets. Each answers with the JSON of the command that asks the same.
import * as z from 'zod';
import type { Investigation } from '../diagnose/investigation';
import { clientsIn } from '../query/clients/clients';
import { compare } from '../query/compare/compare';
import { parsePeriod, type PeriodEnds } from '../query/filter/period';
import { historyOf } from '../query/history/history';
import { recordAt, recordsFrom } from '../query/labels/findLocation';
import { patternsOf } from '../query/patterns/patterns';
import type { Scope } from '../query/sweep';
import type { Answer } from '../render/answers/answer';
import { clientsJson } from '../render/answers/clients';
import { explanationJson } from '../render/answers/explanation';
import { historyJson } from '../render/answers/history';
import { patternsJson } from '../render/answers/patterns';
import { rangeJson } from '../render/answers/records';
import { comparisonPart, COMPARISON_PARTS, reportPart } from '../render/answers/reportParts';

interface ToolContext {
  open: (paths: string[]) => Promise<Investigation>;
  signal: AbortSignal;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  title: string;
  description: string;
  input: Input;
  /** `list` is the key of the list in the answer that `offset` and `limit` page through. */
  answer(input: z.output<Input>, context: ToolContext): Promise<Answer<object> & { list?: string }>;
}

const PATHS = z
  .array(z.string().min(1))
  .min(1)
  .describe('Absolute paths of logs, folders or archives of one cluster. They are analysed together.');
const TIME = "On the log's clock, as 09:15:30 or 2026-03-12T09:15, or as 10m for ten minutes before its end.";
const PERIOD = { since: z.string().optional().describe(TIME), until: z.string().optional().describe(TIME) };
const LOCATION = {
  path: z.string().min(1).describe('The `path` of a location in another result.'),
  line: z.int().min(1),
  column: z.int().min(1).default(1).describe('Needed where a log has lost its line breaks.'),
};

function paging(rows: number): { offset: z.ZodDefault<z.ZodInt>; limit: z.ZodDefault<z.ZodInt> } {
  return {
    offset: z.int().min(0).default(0).describe('For the next page, pass the `nextOffset` of the last result.'),
    limit: z.int().min(1).max(200).default(rows).describe('The most rows to return. A page may have fewer.'),
  };
}

function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

async function scoped(
  input: PeriodEnds & { paths: string[] },
  { open, signal }: ToolContext,
): Promise<[Investigation, Scope]> {
  const investigation = await open(input.paths);
  return [investigation, { period: parsePeriod(input, investigation), signal }];
}

export const TOOLS: Record<string, Tool> = {
  diagnose: tool({
    title: 'Diagnose Kubernetes logs',
    description:
      'Start here. Says what went wrong in Kubernetes logs of any size (apiserver, etcd, kubelet, controllers, operators, dumps): a verdict, then the incidents, worst first, each with its subject, cause, times and the locations of its evidence.',
    input: z.object({ paths: PATHS, ...PERIOD, ...paging(10) }),
    async answer(input, context) {
      const [whole, { period }] = await scoped(input, context);
      return { ...reportPart(period ? whole.within(period) : whole, input), list: 'incidents' };
    },
  }),
  explain: tool({
    title: 'Explain a record',
    description:
      'Says what the record at a location means, whether it matters, its likely causes, what the log cannot prove, and which read-only commands to run next.',
    input: z.object({ ...LOCATION, paths: PATHS.optional().describe('The `paths` that were given to `diagnose`.') }),
    async answer({ paths, ...location }, { open }) {
      const investigation = await open([...(paths ?? []), location.path]);
      return explanationJson(investigation, recordAt(investigation, location));
    },
  }),
  patterns: tool({
    title: 'List message patterns',
    description:
      'Groups the records by message shape, most frequent first, with count, level, counts over time, and whether the shape is routine, explained or unknown.',
    input: z.object({ paths: PATHS, ...PERIOD, ...paging(30) }),
    async answer(input, context) {
      const [investigation, scope] = await scoped(input, context);
      return { ...patternsJson(investigation, await patternsOf(investigation, scope), input), list: 'patterns' };
    },
  }),
  history: tool({
    title: 'Show the history of an object',
    description:
      'Lists the records about one pod, node or other object in time order, joined through its UID and container ids. Repeats are folded into their first record.',
    input: z.object({
      name: z.string().trim().min(1).max(600).describe('A name, namespace/name, a UID or a container id.'),
      paths: PATHS,
      ...PERIOD,
      ...paging(30),
    }),
    async answer(input, context) {
      const [investigation, scope] = await scoped(input, context);
      const history = await historyOf(investigation, input.name, scope);
      return { ...historyJson(investigation, history, true, input), list: 'records' };
    },
  }),
  clients: tool({
    title: 'Count requests by client',
    description:
      "Counts each apiserver client's requests, 5xx (`failed`), 401 and 403 (`denied`) and 429 (`throttled`), with median and slowest time and top resources. Busiest first.",
    input: z.object({ paths: PATHS, ...PERIOD, ...paging(20) }),
    async answer(input, context) {
      const [investigation, scope] = await scoped(input, context);
      return { ...clientsJson(investigation, await clientsIn(investigation, scope), input), list: 'clients' };
    },
  }),
  compare: tool({
    title: 'Compare two runs',
    description: 'Says which problems or messages are new, worse, common or gone in a bad run, against a good one.',
    input: z.object({
      good: PATHS,
      bad: PATHS,
      part: z.enum(COMPARISON_PARTS).default('troubles').describe('Which list to return.'),
      ...paging(10),
    }),
    async answer(input, { open, signal }) {
      const runs = { good: await open(input.good), bad: await open(input.bad) };
      const comparison = await compare(runs.good, runs.bad, signal);
      return { ...comparisonPart(comparison, runs, input.part, input), list: input.part };
    },
  }),
  read: tool({
    title: 'Read records',
    description:
      'Returns whole records of one log, from a location on. Use it to see the evidence that another tool cites.',
    input: z.object({
      ...LOCATION,
      lastLine: z.int().min(1).optional().describe('The last line to read. Without it, the range runs to the end.'),
      paths: PATHS.optional().describe('The `paths` that were given to `diagnose`, which saves reading the log again.'),
      ...paging(10),
    }),
    async answer(input, { open }) {
      const investigation = await open([...(input.paths ?? []), input.path]);
      return {
        ...rangeJson(investigation, recordsFrom(investigation, input, input.lastLine ?? Infinity), input),
        list: 'records',
      };
    },
  }),
};
