import { describe, expect, it } from 'vitest';
import { unwrapError } from '../../server/src';

describe('unwrapError', () => {
  it.each([
    ['connection refused', ['connection refused']],
    ['sync failed: dial tcp 10.0.0.1:443: i/o timeout', ['sync failed', 'dial tcp 10.0.0.1:443', 'i/o timeout']],
    ['call failed: tls: x509: unknown authority', ['call failed', 'tls: x509: unknown authority']],
    ['bad value "a b: c": not allowed', ['bad value "a b: c"', 'not allowed']],
    ['bad list [a b: c]: not allowed', ['bad list [a b: c]', 'not allowed']],
    ['', []],
  ])('splits %j', (text, parts) => {
    expect(unwrapError(text)).toEqual(parts);
  });

  it('keeps the rest of the text in the last part that is allowed', () => {
    expect(unwrapError('step a: step b: step c', 2)).toEqual(['step a', 'step b: step c']);
  });
});
