import { describe, expect, it } from 'vitest';
import { run } from '../unit/support';
import { startClient } from './client';
import { FORMS, SAMPLE, webhookFailure } from './logs';

describe('hover', () => {
  it.each(Object.keys(FORMS))('explains each part of a %s log', async (form) => {
    const log = (await startClient()).open(FORMS[form](SAMPLE + webhookFailure('late.example.com')));
    const header = await log.hover('08:54:04.580726');
    expect(header).toContain('**Info** · 25 Dec 2026, 08:54:04.580 · `server.go:148`');
    expect(header).toContain('1.9 ms after the previous record');

    const trace = await log.hover('Trace[458010988]');
    expect(trace).toContain('**PATCH** `/api/v1/namespaces/shop/configmaps/storefront-config` took **1.5 s**');
    expect(trace).toContain('`argocd-application-controller`');
    expect(trace).toContain('| webhook `validate.policy.example.com` | 1.5 s | 99% |');
    expect(trace).toContain('**Incident:**');

    expect(await log.hover('About to Encode')).toContain('It is not time in etcd.');
    expect(await log.hover('GOMAXPROCS')).toContain('`GOMAXPROCS` = empty');
    expect(await log.hover('Skipping API')).toMatch(/^\*\*Routine\*\*/);
    const failure = await log.hover('failing open late.example.com');
    for (const part of ['`late.example.com`', 'connection refused', '`shop/hook`', 'Fails open']) {
      expect(failure).toContain(part);
    }
  });

  it('charges the time of an apiserver stall to neither etcd nor a webhook', async () => {
    const log = (await startClient()).open(run('apiserver-paused'));
    const hovers: string[] = [];
    for (const [line, text] of log.text.split('\n').entries()) {
      const character = text.indexOf('Trace[');
      if (character >= 0) hovers.push((await log.ask('hover', { position: { line, character } })).contents.value);
    }
    const inStall = hovers.filter((hover) => hover.includes('**Incident:** The apiserver'));
    expect(inStall.length).toBeGreaterThan(38);
    for (const hover of inStall) {
      expect(hover).toContain('during an apiserver stall');
      expect(hover).not.toMatch(/Time went to|counts as|where the time went/);
    }
    expect(hovers.find((hover) => hover.includes('**Incident:** etcd stalled'))).toContain('Time went to');
  });

  it('is plain text for a client without Markdown', async () => {
    const log = (await startClient({ capabilities: {} })).open(SAMPLE);
    const { contents } = await log.ask('hover', { position: log.positionOf('Trace[458010988]') });
    expect(contents.kind).toBe('plaintext');
    expect(contents.value).toContain('PATCH /api/v1/namespaces/shop/configmaps/storefront-config took 1.5 s');
    expect(contents.value).not.toMatch(/[*`|]/);
  });

  it('keeps markup in a log as text', async () => {
    const log = (await startClient()).open('E1225 09:00:00.000000 1 a.go:1] saw <b>bold</b> and [go](command:noop)\n');
    expect(await log.hover('saw')).toContain(String.raw`\[go\](command:noop)`);
    expect(await log.hover('saw')).not.toMatch(/(?<!\\)</);
  });
});
