import type { TopicMessage } from '../message';
import { klog } from '../samples';

export const LEADER_ELECTION: readonly TopicMessage[] = [
  {
    id: 'lease-contended',
    title: 'Leader election is under way',
    files: ['leaderelection.go'],
    pattern: /successfully renewed lease|lock is held by|failed to acquire lease/i,
    harm: 'none',
    meaning: 'The process competes for its lease and starts work only once it holds it.',
    sample: klog('I', 'leaderelection.go', 'successfully renewed lease shop/cart-operator'),
  },
];
