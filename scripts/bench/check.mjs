// `klog-analyzer check` beside lnav, where that is installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { median } from './statistics.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const REPORT_PEAK = fileURLToPath(new URL('reportPeak.cjs', import.meta.url));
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

export function check(file, cli = CLI) {
  const { seconds, stdout, stderr } = timed(process.execPath, [
    '--require',
    REPORT_PEAK,
    cli,
    'check',
    '--fail-on',
    'never',
    file,
  ]);
  return { seconds, report: stdout, megabytes: (Number(stderr) * 1024) / 1e6 };
}

/** Rows of work, result and target. The programs take turns, so that a busy moment costs both alike. */
export function checkRows(file, { huge, runs, query = LNAV_STALLS }) {
  const hasLnav = spawnSync('lnav', ['-V']).status === 0;
  const rounds = Array.from({ length: runs }, () => ({
    ...check(file),
    stalls: hasLnav && timed('lnav', ['-n', '-c', query, file]).seconds,
    indexing: hasLnav && timed('lnav', ['-n', '-q', file]).seconds,
  }));
  const middle = (pick) => median(rounds.map(pick));
  const beside = (key) =>
    `${middle((round) => round.seconds / round[key]).toFixed(2)} of its ${middle((round) => round[key]).toFixed(1)} s`;
  const seconds = middle((round) => round.seconds);
  const size = (name) => `${Math.round(fs.statSync(name).size / 1e6)} MB`;
  const large = huge && check(huge);
  return [
    [`check, ${size(file)}`, `${seconds.toFixed(1)} s`],
    hasLnav ? ['  beside lnav finding stalls', beside('stalls'), '0.6'] : ['  beside lnav', 'lnav is not on the PATH'],
    ...(hasLnav ? [['  beside lnav indexing', beside('indexing')]] : []),
    ['  peak memory', `${Math.round(middle((round) => round.megabytes))} MB`, '200 MB'],
    ...(large
      ? [
          [
            `check, ${size(huge)}, once`,
            `${(large.seconds / seconds).toFixed(1)} times as long, ${Math.round(large.megabytes)} MB`,
            '11 times',
          ],
        ]
      : []),
  ];
}
