import { describe, expect, it } from 'vitest';
import { explain } from '../../server/src';
import { investigate, line, run, trace } from './support';

async function commandsOf(texts, kind?) {
  const investigation = await investigate(texts);
  const { best } = investigation.incidents.find((incident) => !kind || incident.kind === kind);
  return explain(investigation, best, 'file:///test.log').checks.flatMap(({ command }) => command ?? []);
}

describe('the check for a denied request', () => {
  const denied = (what, user = 'system:serviceaccount:shop:cart') =>
    line('E', 10, 'sync.go', `x is forbidden: User "${user}" cannot ${what}`);
  const AS = '--as=system:serviceaccount:shop:cart';

  it.each([
    ['list resource "pods" in API group "" in the namespace "billing"', `--list ${AS} -n billing`],
    [
      'list resource "deployments" in API group "apps" at the cluster scope',
      `list deployments.apps ${AS} --all-namespaces`,
    ],
    [
      'get resource "nodes/proxy" in API group "" at the cluster scope',
      `get nodes --subresource=proxy ${AS} --all-namespaces`,
    ],
  ])('asks about the same scope: %s', async (what, rest) => {
    expect((await commandsOf(denied(what)))[0]).toBe(`kubectl auth can-i ${rest}`);
  });

  it('quotes the user', async () => {
    const [command] = await commandsOf(denied('list resource "pods" in API group "" in the namespace "a"', 'Jo $(id)'));
    expect(command).toBe("kubectl auth can-i --list --as='Jo $(id)' -n a");
  });
});

describe('the checks for a delay', () => {
  it.each([
    ['apiserver-paused', 'apiserver-stall', 'scrape_duration_seconds'],
    ['apiserver-paused', 'etcd-slow', 'etcd_disk_wal_fsync_duration_seconds_bucket'],
    ['large-list', 'large-list', 'apiserver_storage_list_fetched_objects_total'],
    ['flood', 'overload', 'apiserver_flowcontrol_current_inqueue_requests'],
    ['audited', 'webhook-slow', 'apiserver_admission_webhook_admission_duration_seconds_bucket'],
    ['auth', 'slow-request', 'apiserver_request_filter_duration_seconds_bucket'],
  ])('in %s have a query for %s among the first three', async (name, kind, metric) => {
    expect((await commandsOf(run(name), kind)).slice(0, 3)).toContainEqual(expect.stringContaining(metric));
  });

  it('read other logs from a minute before it', async () => {
    expect((await commandsOf(run('apiserver-paused'), 'etcd-slow'))[0]).toContain('--since-time=2026-12-25T17:06:15Z');
    expect((await commandsOf(run('apiserver-paused'), 'apiserver-stall'))[0]).toBe(
      "journalctl -k --since '2026-12-25 17:06:48' --until '2026-12-25 17:08:54' --no-pager",
    );
  });

  it("name a flood's pod address, flow schema and priority level", async () => {
    expect(await commandsOf(run('flood'), 'overload')).toEqual(
      expect.arrayContaining([
        'kubectl get pods --all-namespaces -o wide --field-selector status.podIP=127.0.4.15',
        'kubectl get flowschema tenants -o yaml',
        'kubectl get prioritylevelconfiguration tenants -o yaml',
      ]),
    );
  });
});

describe('a value that the log lacks', () => {
  const slowCall = (head) => trace(10, 2000, `${head},UID:1`, 'Request completed');

  it("is found by a command: an admission webhook's Service", async () => {
    const commands = await commandsOf(slowCall('"Call validating webhook" configuration:gate,webhook:gate.shop.test'));
    expect(commands[0]).toBe('kubectl get validatingwebhookconfiguration gate -o yaml');
    expect(commands).toContainEqual(expect.stringContaining('SERVICE:.webhooks[*].clientConfig.service.name'));
  });

  it("is found by a command: a conversion webhook's Service", async () => {
    const commands = await commandsOf(slowCall('"Call conversion webhook" custom-resource-definition:carts.shop.test'));
    expect(commands.slice(0, 2)).toEqual([
      expect.stringContaining('crd_conversion'),
      expect.stringMatching(/^kubectl get crd/),
    ]);
    expect(commands.join()).not.toContain('webhookconfiguration');
  });

  it("is taken from an audit event: a mutating webhook's configuration", async () => {
    expect((await commandsOf(run('audited', 'audit'), 'webhook-slow')).join('\n')).toMatch(
      /^kubectl get mutatingwebhookconfiguration [\w-]+ -o yaml/,
    );
  });
});
