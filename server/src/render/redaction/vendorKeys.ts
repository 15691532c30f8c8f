// Finds the keys of GitHub, Slack, Stripe, Vault and other services, with secretlint's rules.
import type { Finder, Found } from './found';

/** The part of secretlint's rule interface that rules for text use. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator: () => () => void; report: (problem: { range: [number, number] }) => void },
    options: object,
  ): { file(source: { content: string }): void };
}

/**
 * `gcp` reads files, and `filter-comments` would let a log turn rules off. The others report a whole URL or line, or
 * skip values that look like examples, so our own rules cover their ground.
 */
const UNUSED = /-(?:gcp|filter-comments|aws|basicauth|database-connection-string|npm|privatekey)$/;
/** A text without such a run holds no key, which saves running the rules. */
const MAY_HAVE_KEY = /[\w.+-]{20}/;

/** The rules are run without secretlint's engine, which is asynchronous and keeps timing marks for every text. */
export async function loadVendorKeyFinder(): Promise<Finder> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  let found: Found[] = [];
  const context: Parameters<Rule['create']>[0] = {
    createTranslator: () => () => undefined,
    report: ({ range: [start, end] }) => found.push({ category: 'token', start, end }),
  };
  const scanners = (rules as unknown as Rule[])
    .filter(({ meta }) => !UNUSED.test(meta.id))
    .map((rule) => rule.create(context, {}));
  return (content) => {
    found = [];
    if (MAY_HAVE_KEY.test(content)) for (const scanner of scanners) scanner.file({ content });
    return found;
  };
}
