import { pathToFileURL } from 'node:url';
import { pathOf } from '../../catalogue/subject';
import type { AnswerTable, Question } from '../../protocol/server/answers';
import { clientsIn } from '../../query/clients/clients';
import { historyOf } from '../../query/history/history';
import { knownNames, mentionAt } from '../../query/history/names';
import { patternsOf } from '../../query/patterns/patterns';
import { problemsInRuns } from '../../query/runs/runs';
import { clientsTable } from '../../render/answers/clients';
import { historyTable } from '../../render/answers/history';
import { patternsTable } from '../../render/answers/patterns';
import { runsTable } from '../../render/answers/runs';
import { openRuns } from '../../session/runs';
import { pathsOf } from '../../session/sessionUri';
import { pathSegments, shortNames } from '../../util/shortNames';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

const MAX_NAMES = 2000;

/** The questions that come after the verdict: patterns, one object's history, clients and many runs. */
export function provideAnswers(context: Context): void {
  const { workspace, logDocuments } = context;

  async function answer(question: Question, signal: AbortSignal): Promise<AnswerTable> {
    if (question.kind === 'runs') return answerForRuns(question.uris, signal);
    const { uri } = question;
    const investigation = await workspace.investigation(uri);
    switch (question.kind) {
      case 'patterns':
        return patternsTable(investigation, await patternsOf(investigation, { signal }), uri);
      case 'history':
        return historyTable(investigation, await historyOf(investigation, question.name, { signal }), uri);
      case 'clients':
        return clientsTable(investigation, await clientsIn(investigation, { period: question.period, signal }), uri);
    }
  }

  async function answerForRuns(uris: string[], signal: AbortSignal): Promise<AnswerTable> {
    const opened = await openRuns(uris.flatMap(pathsOf), async (name) => {
      signal.throwIfAborted();
      const uri = workspace.openDocumentFor(name)?.uri ?? pathToFileURL(name).href;
      return { name, uri, investigation: await workspace.investigation(uri) };
    });
    const names = shortNames(opened.runs.map(({ name }) => pathSegments(name)));
    const runs = opened.runs.map((run, n) => ({ ...run, name: names[n] }));
    return runsTable({ ...opened, runs }, problemsInRuns(runs.map(({ investigation }) => investigation)));
  }

  onCustomRequest(context, 'klog/answer', (question, signal) =>
    workspace.keepSessionsDuring(() => answer(question, signal)),
  );

  onCustomRequest(context, 'klog/nameAt', async ({ uri, at }) => {
    const located = (await logDocuments.get(uri))?.locate(at);
    const mention = located && mentionAt(located);
    return mention ? pathOf(mention) : null;
  });

  onCustomRequest(context, 'klog/names', async ({ uri }) =>
    knownNames(await workspace.investigation(uri)).slice(0, MAX_NAMES),
  );
}
