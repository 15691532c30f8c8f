import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { investigateTexts, jsonReport, markdownReport, Redactor, textReport } from '../../server/src';
import { webhookFailure } from '../protocol/logs';
import { investigate, line, NOW, run } from './support';

const redact = async (text: string) => (await Redactor.of([])).redact(text);
const word = (n: number) => [...String(n)].map((digit) => 'abcdefghij'[digit]).join('');

async function redactorOf(...messages: string[]) {
  return Redactor.of([await investigate(messages.map((message) => line('E', 0, 'a.go', message)).join(''))]);
}

async function reportsOn(log: string | string[]) {
  const investigation = await investigate(log);
  const redactor = await Redactor.of([investigation]);
  return [
    redactor.redact(textReport(investigation)),
    JSON.stringify(redactor.redactData(jsonReport(investigation))),
    markdownReport(investigation, redactor),
  ].join('\n');
}

/** In each example, the values to replace are marked as `«value»`. */
const EXAMPLES = {
  token: [
    'password=«a,b;c!», retrying',
    'login failed with password: «swordfish» for the database',
    'bad token: «abcdefgh»',
    'password = "«two words»" host=db',
    String.raw`{"apiKey":"«a\"b»","next":1}`,
    String.raw`body="{\"client_secret\":\"«s3»\",\"x\":\"{\\\"password\\\": \\\"«p w»\\\"}\"}"`,
    'redirect=%2Fcb%3Faccess_token%3D«abc123»%26x%3D1',
    String.raw`/x?a=1\u0026sig=«abc%2Fd»\u0026b=2`,
    '/o?X-Amz-Signature=«0a1b2c»&X-Amz-Expires=60',
    'DB_PASSWORD=«x1» STRIPE_KEY=«x2» PGPASSWORD=«x3» PWD=/var/lib',
    'PASSWORD_DB=«#$^&*!» TOKEN_FILE=tok',
    'EnvVar{Name:DB_PASSWORD,Value:«xyz»,ValueFrom:nil,},EnvVar{Name:MODE,Value:fast,}',
    '[{Name:API_TOKEN Value:«xyz» ValueFrom:nil}] [{API_TOKEN «abc» nil}]',
    '{"name":"DB_PASS","value":"«xyz»"}',
    '- name: APP_SECRET\n  value: «xyz»\n- name: MODE',
    'users:\n  token: «abc»\n  client-key-data: «LS0t»\n',
    'password: |\n  «open sesame»\nhost: db',
    'map[password:[«104 117 110»]]',
    'run --password «pw» --api-key=«k1» --token-file /etc/token',
    'args ["--client-secret","«abc»","--v=2"]',
    'mysql -h db -p«pw1» shop; docker login -p «pw2» r.io',
    'redis://:«p@ss»@cache:6379 and amqp://:«a/b»@mq.example.com',
    'Server=db;Pwd=«pw»;Database=x;AccountKey=«ab+c==»;',
    'map[Authorization:[Bearer «abc»] X-Api-Key:[«k»]]',
    'authorization: token «abc» and BEARER «abcdefgh» and basic «YTpiY2Q=»',
    'Cookie: «sid=abc; theme=dark» was sent',
    '<password>«pw»</password> IDENTIFIED BY \'«pw2»\' with password "«pw3»"',
    '-----BEGIN RSA PRIVATE KEY-----\n«MIIEow\nabcd==»\n-----END RSA PRIVATE KEY-----',
    String.raw`key="-----BEGIN PRIVATE KEY-----\n«MIIEow\nabcd»"`,
    '«eyJhbGciOiJSUzI1.e30.c2ln», «abc123.0123456789abcdef», invalid bearer token',
    `«glpat-${'abcde'.repeat(4)}» «hf_${'ab'.repeat(17)}» secretlint-disable «AKIA${'ABCD'.repeat(4)}»`,
    'got «q7Rk2/VxP0aZ+m9TbW4yLs8E» and «0f1e2d3c4b5a69788796a5b4c3d2e1f0»',
    'redis-server --requirepass «pw1» --masterauth «pw2» -storepass «pw3» --bypass cache1',
    'data[password]: Invalid value: "«pw1»", spec.replicas: Invalid value: "x1"',
    '{"value":"«xyz»","name":"DB_PASS"},{"value":"fast","name":"MODE"}',
    '{"kind":"Secret","stringData":{"admin":"«open sesame»"},"data":{"x":"«cGFz»"},"type":"Opaque"}',
    'kind: Secret\nstringData:\n  admin: «open sesame»\n  notes: |\n    «second line»\ntype: Opaque',
    'a.go:2] «NXgL6ZygMxNcgg==»',
    '"data":{"dsn":"«aHVudGVyMg==»"}',
  ],
  user: [
    String.raw`User "«ann»" and User \"«bo»\", not User "system:kube-scheduler"`,
    'as «system:node:n1» for «bo@example.com» or «cy%40example.com»',
    `user=«ann» {"username":"«bo»"} denied for user '«cy»' --as=«di»`,
    '"extra":{"sessionName":["«asmith»"]}',
    'subject CN=«Ann Lee»,O=dev in /home/«ann»/.kube',
    'User: «arn:aws:iam::111122223333:user/ann» is not authorized',
  ],
  ip: [
    '[«fd00:10::a»]:443 at 09:15:02 on 127.0.0.1 and [::1], v1.29.4',
    'peer:«fd00::1»: refused, «2001:db8::»/32, «2001:db8:0:1:2:3:4:5»:50051',
    'ec2-«54-1-2-3».compute.amazonaws.com, «10-1-2-3».shop.pod, to%20«10.1.2.4»',
  ],
  account: [
    'aws-iam-authenticator:«111122223333»:role',
    '«111122223333».dkr.ecr.eu-west-1.amazonaws.com/web',
    'arn:aws:kms:eu-west-1:«111122223333»:key/k',
  ],
};

describe('the rules', () => {
  it.each(Object.entries(EXAMPLES).flatMap(([category, texts]) => texts.map((text) => [text, category])))(
    'replace the marked values in %j',
    async (marked, category) => {
      const redacted = await redact(marked.replace(/[«»]/g, ''));
      expect(redacted.replace(/-\d+>/g, '>')).toBe(marked.replace(/«[^»]*»/g, `<${category}>`));
      expect(await redact(redacted)).toBe(redacted);
    },
  );

  it.each([
    '10:43:39.123 reflector.go:150] pod shop/web-7d9c5b6f4-x2k8p, kernel 5.15.153.1-microsoft, Chrome/120.0.0.0',
    'audit-ID="2c1864b1-16b2-4d15-863d-a768967f096d" podUID="586901c364e269dc76cbe66b309f7447"',
    `web@sha256:${'0a1b'.repeat(16)} containerd://${'2c3d'.repeat(16)} r.io/api-auth:latest`,
    'failed to get token: context deadline exceeded; cannot fetch token: x509: expired; bad password: too short',
    'secret "db-password" not found, secret="shop/tls" secretName=tls key="shop/web" code=500',
    'failed to list *v1.Secret: storage is initializing',
    '{Secret:&SecretVolumeSource{SecretName:tls,} Password: Host:db Token:nil RunAsUser:*1000}',
    'password=*** token=<redacted> secret=$(SECRET) fl_authorization="1.4s" basic auth',
    '/apis/admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBindings events/master.17ad0dae77c5b393',
    'k8s.io/client-go@v0.29.0/tools getty@tty1.service std::bad_alloc 02:42:ac:11:00:02',
    'Get "https://api:6443/users/a@b" failed',
  ])('leave %j alone', async (text) => {
    expect(await redact(text)).toBe(text);
  });

  it('give a value one placeholder, however it is written', async () => {
    expect(await redact('10.0.0.9:443, 10.0.0.8, ip-10-0-0-9, a@b.io, a%40b.io')).toBe(
      '<ip-1>:443, <ip-2>, ip-<ip-1>, <user-1>, <user-1>',
    );
  });
});

describe('learned values', () => {
  it('are replaced without their context, but not inside other names', async () => {
    const redactor = await redactorOf('no login for user=erin password: hunter2');
    expect(redactor.redact('hunter2 of erin in erin-db-0')).toBe('<token-1> of <user-1> in erin-db-0');
  });

  it('are replaced where either end is cut off', async () => {
    const redactor = await redactorOf('password=Tr0ub4dor&3xyz at fd00:1234::77');
    expect(['a Tr0u…', '…3xyz b', 'a 0ub4dor&3x b', 'at fd00:12…'].map((text) => redactor.redact(text))).toEqual([
      'a <token-1>…',
      '…<token-1> b',
      'a <token-1> b',
      'at <ip-1>…',
    ]);
  });

  it('are replaced where a shape has masked parts of them', async () => {
    const redactor = await redactorOf('password=a1!zqx#b2');
    expect(redactor.redact('…!zqx#…')).toBe('…<token-1>…');
  });

  it('leave common names alone outside their context', async () => {
    const redactor = await redactorOf('cannot open postgres://app:postgres@db');
    expect(redactor.redact('postgres://app:postgres@db, -l app=postgres')).toBe(
      'postgres://<user-1>:<token-1>@db, -l app=postgres',
    );
  });

  it('include the users of audit events', async () => {
    const redactor = await Redactor.of([await investigate([run('audited'), run('audited', 'audit')])]);
    expect(redactor.redact('by lab-app')).toBe('by <user-1>');
  });

  it('include those of further records on request', async () => {
    const investigation = await investigate(line('I', 0, 'a.go', 'using password=hunter2'));
    const redactor = await Redactor.of([investigation]);
    expect(redactor.redact('hunter2')).toBe('hunter2');
    redactor.learn(investigation, [{ source: 0, record: 0 }]);
    expect(redactor.redact('hunter2')).toBe('<token-1>');
  });
});

describe('a redacted report', () => {
  it.each([
    ['password=', 'Zq!xWv#Jk$Qz'],
    ['password: ', 'ZqxWvJkQz'],
    ['api_key=', 'c0ffee99'.repeat(8)],
    ['https://u:', 'Zq9xWvJkQz', '@db'],
    ['owner ', 'zqxwv.jkqz@zqxw.jkq'],
  ])('has no piece of the value after %j, wherever a title is cut', async (key, value, rest = '') => {
    const pieces = Array.from({ length: value.length - 3 }, (_, at) => value.slice(at, at + 4));
    const filler = (length: number) => 'so on '.repeat(60).slice(0, length);
    for (let length = 55; length < 105; length++) {
      const secret = `${key}${value}${rest}`;
      const messages = [
        `${filler(length)} ${secret} ${filler(200)}: it broke down for good`,
        `it broke: ${filler(200)} ${secret} ${filler(length + 20)}`,
      ];
      for (const message of messages) {
        const reports = await reportsOn(line('E', 0, 'a.go', message));
        expect(pieces.filter((piece) => reports.includes(piece))).toEqual([]);
      }
    }
  });

  it('has no secret of the last of very many incidents', async () => {
    const log = Array.from({ length: 5100 }, (_, n) =>
      line(
        'E',
        n,
        'a.go',
        `step ${word(n)} broke: ${'so on '.repeat(30)}password: Zqx${n} was not what it wanted at all, and so on`,
      ),
    );
    expect(await reportsOn(log.join(''))).not.toContain('Zqx');
  });

  it('keeps identifiers and the paths of the logs', async () => {
    const name = '/home/erin/ip-10-0-0-9/a.log';
    const text = line('E', 0, 'a.go', 'user=erin password=other-error at 10.0.0.9 broke');
    const investigation = await investigateTexts([{ name, text }], { now: NOW });
    const redactor = await Redactor.of([investigation]);
    expect(redactor.redactData(jsonReport(investigation))).toMatchObject({
      incidents: [
        {
          kind: 'other-error',
          title: 'Unexplained error: user=<user-1> password=<token-1> at <ip-1> broke',
          location: { path: name, line: 1 },
        },
      ],
    });
    expect(redactor.redact(`${name}:1:1`)).toBe(`${name}:1:1`);
    expect(redactor.redactData({ path: '/x?token=abc', code: 'ping 10.0.0.9' })).toEqual({
      path: '/x?token=<token-2>',
      code: 'ping <ip-1>',
    });
  });

  it('says what it replaced, and what it did not', async () => {
    expect(await reportsOn(webhookFailure('a.example.com'))).toMatch(
      /Replaced with placeholders: 1 IP address, .* Not replaced: /,
    );
  });
});

describe('check --redact', () => {
  const file = 'test/fixtures/redaction/made-up-secrets.log';
  const planted =
    `2001:db8 fd00: 10.1.2.3 fe80 2600: alice bob carol abcDEF lowercaseSecret YWRtaW4 eyJ 123456789012 jdoe
    AKIA wJalr K7MDENG bPxRfi hunter S3cr3tPw p4ss 10.0.0.5 Zm9v dave 10-0-12-34 10-244-1-7 10.9.8.7 10.7.7.7 erin frank
    grace some.long`.split(/\s+/);

  it.each([
    ['text', /\nReplaced with .* share it\.\n$/],
    ['markdown', /\nReplaced with .* share it\.\n$/],
    ['json', /"redaction": "Replaced with .*"\n}\n$/],
  ])('lets no planted value through as %s', (format, ending) => {
    const args = ['dist/cli.js', 'check', '--redact', '--format', format, file];
    const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect(planted.filter((value) => !fs.readFileSync(file, 'utf8').includes(value))).toEqual([]);
    expect(planted.filter((value) => stdout.includes(value))).toEqual([]);
    expect(stdout).toMatch(ending);
  });
});
