import { describe, expect, it } from 'vitest';
import { diagnosed, investigate, line, run, START } from './support';

describe('what is routine', () => {
  it('finds nothing in a healthy run', async () => {
    const { incidents, verdict } = await investigate(run('healthy'));
    expect([incidents, verdict.short]).toEqual([[], 'No problems found']);
  });

  it('ignores the gRPC warnings of a 1.34 start, and says that it cannot see slow requests', async () => {
    const text = run('quiet-1.34');
    const { incidents, notes, verdict } = await investigate(
      text.slice(0, text.indexOf('E1225 09:00')) + 'I1225 08:59:40.000000   31427 a.go:1] still here\n',
    );
    expect(text).toContain('createTransport');
    expect([incidents, notes.map((note) => note.code)]).toEqual([[], ['traces-not-logged', 'year-assumed']]);
    expect(verdict.text).toContain('-v=2');
  });

  it('does not take a storage driver that refuses gRPC for etcd', async () => {
    const refused =
      'grpc: addrConn.createTransport failed to connect to {Addr: "10.0.0.7:10000"}. Err: connection refused';
    expect(await diagnosed(line('W', 0, 'logging.go', refused))).toEqual([
      '09:00:00 warning other-error ×1 connection-refused',
    ]);
  });

  it('ignores compaction', async () => {
    expect(
      await diagnosed(
        line('E', 0, 'watcher.go', 'watch chan error: etcdserver: mvcc: required revision has been compacted'),
      ),
    ).toEqual([]);
  });

  it('excuses a missing kube-system only at first boot', async () => {
    const missing = (at: number) =>
      line(
        'E',
        at,
        'controller.go',
        '"Failed to ensure lease exists, will retry" err="namespaces \\"kube-system\\" not found"',
      );
    const later = line('I', 700, 'a.go', 'still here');
    expect(await diagnosed(START + missing(3) + later)).toEqual([]);
    expect(await diagnosed(START + missing(600) + later)).toEqual(['09:10:00 info other-error ×1 not-found']);
  });

  it('excuses a refusing etcd before the apiserver serves, but not after, nor if it never does', async () => {
    const refused = (at: number) =>
      line(
        'W',
        at,
        'logging.go',
        'grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: dial tcp 127.0.0.1:2379: connect: connection refused',
      );
    expect(await diagnosed(START + refused(1))).toEqual([]);
    expect(await diagnosed(START + refused(8))).toEqual(['09:00:08 error etcd-error ×1 unreachable']);
    expect(await diagnosed(line('I', 0, 'server.go', 'Version: v1.29.4') + refused(1))).toEqual([
      '09:00:01 error etcd-error ×1 unreachable',
    ]);
  });

  it('makes one harmless event of the five errors of a client that hung up', async () => {
    const abort = [
      ['writers.go', 'apiserver was unable to write a JSON response: http: Handler timeout'],
      [
        'status.go',
        'apiserver received an error that is not an metav1.Status: &errors.errorString{s:"http: Handler timeout"}: http: Handler timeout',
      ],
      ['writers.go', 'apiserver was unable to write a fallback JSON response: http: Handler timeout'],
      ['timeout.go', 'post-timeout activity - time-elapsed: 1ms, PATCH "/api/v1/nodes/a" result: <nil>'],
      [
        'finisher.go',
        'FinishRequest: post-timeout activity - time-elapsed: 1ms, panicked: false, err: context canceled',
      ],
    ];
    expect(await diagnosed(abort.map(([file, text], n) => line('E', n / 1000, file, text)).join(''))).toEqual([
      '09:00:00 info request-timeout ×1 canceled',
    ]);
  });

  it("drops the user's own routine messages, whatever their numbers", async () => {
    const text = line('E', 0, 'mine.go', 'widget 17 is sulking') + line('W', 1, 'mine.go', 'widget 18 is sulking');
    expect(await diagnosed(text)).toEqual(['09:00:00 warning other-error ×1']);
    const investigation = await investigate(text, { routineMessages: ['widget 3 is sulking'] });
    expect([
      investigation.incidents,
      ...[0, 1].map((record) => investigation.routineReason({ source: 0, record })),
    ]).toEqual([[], 'user', 'user']);
  });
});
