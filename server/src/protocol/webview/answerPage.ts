import type { Action, AnswerTable, Question } from '../server/answers';

/** What the page stores for a reload. Its keys must not change. */
export interface AnswerState {
  question: Question;
  /** The column that the user has sorted by. */
  order?: { column: number; isDescending: boolean };
}

export interface ToAnswerPage {
  question: Question;
  /** A string says why there is no answer. */
  answer: AnswerTable | string;
  canGoBack: boolean;
  /** The shapes that the user has hidden. */
  hidden: string[];
}

export type FromAnswerPage = Action | { type: 'ready' } | { type: 'back' };
