import { APISERVER_USAGE } from '../checks';
import { defineKind } from '../kind';
import { RESPONSE_SIZES } from '../metrics';

export default defineKind({
  id: 'slow-response',
  label: 'slow response',
  summary: 'Encoding or sending a response took long.',
  meaning: 'The data was ready, and the time went on encoding it and sending it to the client.',
  harmless: 'When it is one client reading a large list: others are not held up.',
  causes: [
    'A large list without paging.',
    'A client that reads slowly, or a slow link to it.',
    'The apiserver is short of CPU.',
  ],
  checks: [
    {
      purpose:
        'See whether one client and resource account for the slow responses, and whether it sets a limit on its lists.',
    },
    RESPONSE_SIZES,
    APISERVER_USAGE,
  ],
  cannotProve: 'The trace cannot tell a slow reader from a slow network or slow encoding.',
});
