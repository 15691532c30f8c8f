/** A question that cannot be answered as it was put, such as a filter with a bad time. Its message is for the user. */
export class QuestionError extends Error {}
