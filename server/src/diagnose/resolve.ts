import type { LogEvent, Ref } from './incident';
import type { Claim } from './rules/rule';

export interface Resolution {
  /** For each rule, a test of whether it may use a request or a message. */
  owned: ((item: Ref) => boolean)[];
  isUnclaimed: (item: Ref) => boolean;
  /** The kinds of message that were claimed, and `request` if a request was. */
  claimed: Set<LogEvent['match']['kind'] | 'request'>;
}

/**
 * Decides which rule gets each request and message, given the claims of each rule. The strongest claim wins. Rules
 * with equally strong claims share the item, as one request can wait for two things. Any rule may use an unclaimed item.
 */
export function resolve(claimsByRule: readonly Claim[][]): Resolution {
  // Items of one claim share one object, as a large log has 100,000 items and a dozen claims.
  const winners = new Map<Ref, { strength: number; rules: number[] }>();
  const claimed: Resolution['claimed'] = new Set();
  claimsByRule.forEach((claims, rule) => {
    for (const { strength, items } of claims) {
      const alone = { strength, rules: [rule] };
      for (const item of items) {
        claimed.add('match' in item ? item.match.kind : 'request');
        const best = winners.get(item);
        if (!best || strength > best.strength) winners.set(item, alone);
        else if (strength === best.strength) winners.set(item, { strength, rules: [...best.rules, rule] });
      }
    }
  });
  return {
    owned: claimsByRule.map((_, rule) => (item) => winners.get(item)?.rules.includes(rule) ?? true),
    isUnclaimed: (item) => !winners.has(item),
    claimed,
  };
}
