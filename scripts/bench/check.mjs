// `klog-analyzer check` beside lnav, where that is installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { median } from './statistics.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const REPORT_PEAK = fileURLToPath(new URL('reportPeak.cjs', import.meta.url));
const QUESTIONS = ['patterns', 'clients'];
/** The least that lnav must do to find stalls: merge the traces that overlap in time. */
const LNAV_STALLS = `;WITH traces AS (
  SELECT unixepoch(log_time, 'subsec') AS ended, regexp_match('total time: (\\d+)ms', log_body) / 1000.0 AS took
  FROM glog_log WHERE src_file = 'trace.go'
), reached AS (
  SELECT ended - took AS began, ended, max(ended) OVER (ORDER BY ended - took ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS reach
  FROM traces
), numbered AS (
  SELECT began, ended, total(reach IS NULL OR began > reach) OVER (ORDER BY began) AS stall FROM reached
) SELECT stall, count(*), max(ended) - min(began) FROM numbered GROUP BY stall`.replace(/\s+/g, ' ');

function timed(command, args) {
  const start = performance.now();
  const { status, error, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 1 << 30 });
  if (status !== 0) throw error ?? new Error(`${command} failed: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

function measure(args, cli = CLI) {
  const { seconds, stdout, stderr } = timed(process.execPath, ['--require', REPORT_PEAK, cli, ...args]);
  return { seconds, report: stdout, megabytes: (Number(stderr) * 1024) / 1e6 };
}

export function check(file, cli) {
  return measure(['check', '--fail-on', 'never', file], cli);
}

/**
 * Rows of work, result and target. The programs take turns, so that a busy moment costs all alike.
 * @param {{ busy: string, wrapped: Record<string, string>, storm: string, folder: string, repetitive: string, huge?: string }} logs
 */
export function checkRows({ busy, wrapped, storm, folder, repetitive, huge }, { runs, query = LNAV_STALLS }) {
  const hasLnav = spawnSync('lnav', ['-V']).status === 0;
  const lnav = (file) => (hasLnav ? timed('lnav', ['-n', '-c', query, file]) : undefined);
  const rounds = Array.from({ length: runs }, () => ({
    lnavBusy: lnav(busy),
    busy: check(busy),
    ...Object.fromEntries(QUESTIONS.map((command) => [command, measure([command, busy])])),
    ...Object.fromEntries(
      Object.entries({ ...wrapped, storm, folder, repetitive }).map(([key, file]) => [key, check(file)]),
    ),
    lnavRepetitive: lnav(repetitive),
  }));
  const seconds = (key) => median(rounds.map((round) => round[key].seconds));
  const ratio = (key, other) => median(rounds.map((round) => round[key].seconds / round[other].seconds)).toFixed(2);
  const besideLnav = (key, other) =>
    hasLnav ? `${ratio(key, other)} times lnav's ${seconds(other).toFixed(1)} s` : 'lnav is not on the PATH';
  const memory = (key) => `${Math.round(median(rounds.map((round) => round[key].megabytes)))} MB`;
  const size = (name) => `${Math.round(fs.statSync(name).size / 1e6)} MB`;
  const large = huge && check(huge);
  return [
    [`busy log, ${size(busy)}`, `${seconds('busy').toFixed(1)} s`],
    ['  beside lnav finding stalls', besideLnav('busy', 'lnavBusy'), '1.5 times'],
    ['  peak memory', memory('busy'), '200 MB'],
    ...QUESTIONS.map((key) => [`  ${key}`, `${ratio(key, 'busy')} times as long, ${memory(key)}`, '1.5 times']),
    ...Object.keys(wrapped).map((key) => [
      `  behind ${key}`,
      `${ratio(key, 'busy')} times as long`,
      key === 'Docker' ? '1.8 times' : '1.3 times',
    ]),
    ['error storm', `${ratio('storm', 'busy')} times as long, ${memory('storm')}`, '3 times, 300 MB'],
    [`${fs.readdirSync(folder).length} small logs`, memory('folder'), '250 MB'],
    [`repetitive log, ${size(repetitive)}`, besideLnav('repetitive', 'lnavRepetitive'), '0.9 times'],
    ...(large
      ? [
          [
            `busy log, ${size(huge)}, once`,
            `${(large.seconds / seconds('busy')).toFixed(1)} times as long, ${Math.round(large.megabytes)} MB`,
            '11 times',
          ],
        ]
      : []),
  ];
}
