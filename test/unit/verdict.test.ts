import { describe, expect, it } from 'vitest';
import { diagnosed, investigate, line, START, times } from './support';

const verdictOn = async (text, settings = {}) => (await investigate(text, settings)).verdict;
const chatter = (from, count) => times(count, (n) => line('I', from + n * 10, 'a.go', 'still here'));
const start = (at) => line('I', at, 'server.go', '"Kubelet version" kubeletVersion="v1.32.3"');
const swapOn = (at) =>
  line(
    'E',
    at,
    'run.go',
    '"command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap"',
  );
const noNetwork = (at) =>
  line(
    'E',
    at,
    'kubelet.go',
    '"Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"',
  );
const noImage = (at) =>
  line(
    'E',
    at,
    'pod_workers.go',
    '"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"app\\" with ImagePullBackOff: \\"Back-off pulling image \\\\\\"web:9\\\\\\"\\"" pod="shop/web-0"',
  );

describe('a verdict without trouble', () => {
  it('says what was checked, and what the log cannot show', async () => {
    expect((await verdictOn(start(0) + chatter(1, 3))).text).toBe(
      'Nothing found in 4 records: no known fault of a pod, node, process, controller or request, and no unexplained error. This log cannot show other nodes, or errors inside containers.',
    );
  });

  it('is no all-clear beside an error that nothing excuses', async () => {
    const { text, short } = await verdictOn(line('E', 0, 'a.go', 'the widget is sulking') + chatter(1, 30));
    expect(text).toMatch(/^No known fault in 31 records, but 1 error that cannot be judged: .*the widget is sulking/);
    expect(short).toBe('1 error not judged');
  });

  it.each([
    ['nothing', '', 'pass', 'No problems found'],
    ['an unknown error', line('E', 0, 'a.go', 'the widget is sulking'), 'question', '1 error not judged'],
    ['a failure at Info', line('I', 0, 'a.go', '"Could not poke" err="it sulks"'), 'question', '1 failure not judged'],
    ['an unknown warning', line('W', 0, 'a.go', 'the widget looks odd'), 'info', 'No errors; 1 warning not judged'],
  ])('has a tick only beside nothing: %s', async (_, text, sign, short) => {
    expect(await verdictOn(text + chatter(1, 30))).toMatchObject({ sign, short });
  });

  it('counts the warnings that it does not know', async () => {
    const { text } = await verdictOn(line('W', 0, 'a.go', 'the widget looks odd') + chatter(1, 30));
    expect(text).toContain('Not judged: 1 unknown warning.');
  });

  it.each([
    [{ routineMessages: ['Error syncing pod'] }, 'Your settings hide 1 message.'],
    [{ severity: { 'pod-failed': 'off' } }, 'Your settings hide 1 incident.'],
  ])('says what %j hides', async (settings, sentence) => {
    expect((await verdictOn(noImage(0), settings)).text).toContain(sentence);
  });
});

describe('start-up noise', () => {
  const noiseFrom = (at, count) => times(count, (n) => noNetwork(at + 1 + n * 5));
  const noise = (count) => noiseFrom(0, count);
  const problemsInRuns = async (linesFrom) => {
    const text = times(12, (n) => start(n * 40) + linesFrom(n * 40)) + chatter(500, 10);
    return (await investigate(text)).incidents.map(({ kind }) => kind).filter((kind) => kind !== 'restart');
  };

  it('does not add up over starts that each got past it', async () => {
    expect(await problemsInRuns((at) => noiseFrom(at, 1) + chatter(at + 20, 2))).toEqual([]);
  });

  it('adds up over runs that each ended with it', async () => {
    expect(await problemsInRuns((at) => noiseFrom(at, 8))).toEqual(['node-unhealthy']);
  });

  it('may come just before the first start line', async () => {
    expect(await diagnosed(noNetwork(0) + start(1) + chatter(60, 10))).toEqual([]);
  });

  it('may come a moment before the start line of a later run', async () => {
    const text = start(0) + chatter(10, 30) + noNetwork(3999.9) + start(4000) + chatter(4060, 10);
    expect((await investigate(text)).incidents.map(({ kind }) => kind)).toEqual(['restart']);
  });

  it.each([1, 10])("is not an apiserver's own refusal %i s before it restarts", async (seconds) => {
    const forbidden = line(
      'E',
      401 - seconds,
      'reflector.go',
      'Failed to watch *v1.Pod: failed to list *v1.Pod: pods is forbidden: User "system:apiserver" cannot list resource "pods" in API group "" at the cluster scope',
    );
    const text =
      START + chatter(10, 30) + forbidden + line('I', 401, 'server.go', 'Version: v1.29.4') + chatter(460, 10);
    expect((await investigate(text)).verdict.text).toContain('system:apiserver');
  });

  it('is not what a run wrote just before it died', async () => {
    const text = start(0) + chatter(10, 30) + noNetwork(400) + start(401) + chatter(460, 10);
    expect((await investigate(text)).incidents.map(({ kind }) => kind)).toContain('node-unhealthy');
  });

  it.each([
    ['a whole log', START + chatter(10, 30)],
    ['a cut that begins with it', ''],
  ])('is not a timeout just before a restart, in %s', async (_, before) => {
    const timeout = line(
      'E',
      400,
      'status.go',
      'apiserver received an error that is not an metav1.Status: context deadline exceeded',
    );
    const restart =
      line('I', 401, 'server.go', 'Version: v1.29.4') +
      line('I', 403, 'secure_serving.go', 'Serving securely on [::]:6443');
    const { incidents } = await investigate(before + timeout + restart + chatter(460, 10));
    expect(incidents.map(({ kind }) => kind)).toContain('request-timeout');
  });

  it('is routine after a logged start, if it ends', async () => {
    expect(await diagnosed(start(0) + noise(8) + chatter(60, 10))).toEqual([]);
  });

  it.each([
    ['without a logged start', noise(8) + chatter(60, 10)],
    ['if the log ends with it', start(0) + noise(8)],
    ['if it goes on for half an hour', start(0) + noise(360) + chatter(2000, 10)],
  ])('is an incident %s', async (_, text) => {
    expect((await investigate(text)).incidents).toMatchObject([{ kind: 'node-unhealthy', cause: 'network' }]);
  });
});

describe('the lead', () => {
  it('is a pod that still fails, not a failed start that a good one followed', async () => {
    const text = start(0) + swapOn(1) + start(11) + times(5, (n) => noImage(100 + n * 15));
    const { incidents, verdict } = await investigate(text);
    expect(verdict.text).toMatch(/^Pod shop\/web-0 cannot pull its image web:9/);
    expect(incidents.map(({ kind, severity }) => `${severity} ${kind}`).sort()).toEqual([
      'error pod-failed',
      'info process-exit',
      'info restart',
    ]);
  });

  it('is the reason of a process that keeps exiting, not its restarts', async () => {
    const { text } = await verdictOn(times(4, (n) => start(n * 10) + swapOn(n * 10 + 1)));
    expect(text).toMatch(/^kubelet exits because swap is on, 4 times .*likely causing 3 restarts/);
  });

  it('is the lack of memory that systemd reports after the signal', async () => {
    const unit = (text) => `Mar 12 09:00:00 birch systemd[1]: kubelet.service: ${text}\n`;
    const killed = unit('Main process exited, code=killed, status=9/KILL') + unit("Failed with result 'oom-kill'.");
    expect(await diagnosed(killed)).toEqual(['09:00:00 error process-exit ×1 oom']);
  });

  it('is what is still going, before what lasted longer but ended', async () => {
    const { lead } = await verdictOn(times(100, (n) => noNetwork(n * 5)) + times(4, (n) => noImage(1500 + n * 15)));
    expect(lead.kind).toBe('pod-failed');
  });
});
