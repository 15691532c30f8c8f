import { marksIn } from '../../query/document/marks';
import type { Context } from '../context';
import { onCustomRequest } from '../customRequest';

export function provideMarks(context: Context): void {
  onCustomRequest(context, 'klog/marks', async ({ uri, range }) => {
    const document = await context.logDocuments.get(uri);
    return document ? marksIn(document, range) : [];
  });
}
