import { describe, expect, it } from 'vitest';
import { formatRange, spansDays, ticksOf } from '../../client/webview/timeline/format';
import { placeTitle, shortenName, shortenTitle } from '../../client/webview/timeline/labels';
import { itemAt, layOut, runsOf, stripOf, timeAt, xOf } from '../../client/webview/timeline/layout';
import { findRelease } from '../../client/webview/timeline/release';
import {
  confined,
  focusView,
  framed,
  incidentView,
  including,
  lengthOf,
  zoomed,
} from '../../client/webview/timeline/viewport';

const range = (start, end) => ({ start, end });
const bar = (start, end, row = 0) => ({ start, end, row, count: 1, link: { uri: '', source: 0, record: start } });
const SPAN = range(0, 720_000);
const NO_INCIDENTS = { bands: [], subjectLanes: [], hasSharedLane: false };

it('zooms around the pointer, within limits', () => {
  expect(zoomed(range(1000, 2000), 0.5, 1200, SPAN)).toEqual(range(1100, 1600));
  expect(lengthOf(zoomed(range(1000, 2000), 1e-9, 1200, SPAN))).toBe(5);
  expect(confined(zoomed(range(1000, 2000), 1e9, 1200, SPAN), SPAN)).toEqual(framed(SPAN));
});

it('stops a pan at the end of the log', () => {
  const { end } = framed(SPAN);
  expect(confined(range(9e6, 9e6 + 1000), SPAN)).toEqual(range(end - 1000, end));
});

it('opens on a whole incident, unless its bars would be under 20 px', () => {
  expect(incidentView({ ...range(0, 4000), shortest: 600 }, range(0, 4000), 800)).toEqual(framed(range(0, 4000)));
  expect(incidentView({ ...SPAN, shortest: 500 }, range(300_000, 301_000), 800)).toEqual(range(290_500, 310_500));
});

it('widens the view to causes and consequences, while most bars stay readable', () => {
  const record = range(100_000, 100_000);
  const view = (incident, chain) => focusView({ ...record, incident: { ...incident, shortest: 0 }, chain }, 800);
  const stall = range(97_000, 110_000);
  expect(view(record, { ...stall, median: 5000 })).toEqual(framed(stall));
  expect(view(record, { ...SPAN, median: 0 })).toEqual(framed(SPAN));
  expect(view(record, { ...SPAN, median: 500 })).toEqual(range(90_000, 110_000));
  // The short bars of a consequence do not cut the incident itself.
  expect(view(range(0, 200_000), { ...SPAN, median: 500 })).toEqual(framed(range(0, 200_000)));
});

it('moves to a selection only when it is out of sight', () => {
  expect(including(range(0, 2000), range(1900, 2500))).toEqual(range(0, 2000));
  expect(including(range(0, 2000), range(9000, 9000))).toEqual(range(8000, 10_000));
});

it('labels ticks with the digits that differ', () => {
  expect(ticksOf(range(0, 1000), 550, false)[1].label).toBe('00:00:00.2');
  expect(ticksOf(range(0, 60_000), 440, false)[1].label).toBe('00:00:15');
});

it('gives dates in a log of several days, at any zoom', () => {
  const midnight = Date.UTC(2021, 3, 8);
  const labels = (ms) => ticksOf(range(midnight - ms, midnight + ms), 300, true).map(({ label }) => label);
  expect(labels(5)).toEqual(['7 Apr 23:59:59.995', '8 Apr 00:00:00.000', '8 Apr 00:00:00.005']);
  expect(labels(3_600_000)).toEqual(['7 Apr 23:00:00', '8 Apr 00:00:00', '8 Apr 01:00:00']);
  expect(labels(86_400_000)).toEqual(['7 Apr', '8 Apr', '9 Apr']);

  const [overnight, morning] = [range(midnight - 1, midnight), range(midnight, midnight + 1)];
  expect([spansDays(overnight), spansDays(morning)]).toEqual([true, false]);
  expect(formatRange(overnight, true)).toBe('7 Apr 23:59:59.999 – 8 Apr 00:00:00.000');
  expect(formatRange(morning, true)).toBe('8 Apr 00:00:00.000 – 00:00:00.001');
  expect(formatRange(range(midnight, midnight), false)).toBe('00:00:00.000');
});

it('drops empty lanes, and finds the bar under a point of a scrolled chart', () => {
  const lanes = [
    { name: 'away', bars: [bar(5000, 6000)] },
    { name: 'here', bars: [bar(100, 500), bar(200, 600, 1)] },
  ];
  const view = range(0, 1000);
  const layout = layOut({ ...NO_INCIDENTS, groups: [{ name: 'a', marks: [], lanes }] }, view, 400, true);
  const frame = { view, gutter: 100, width: 1100, height: 400, scroll: 10 };
  expect(layout.tracks.map(({ name }) => name)).toEqual(['here']);
  expect([xOf(frame, 300), timeAt(frame, 400)]).toEqual([400, 300]);
  const y = layout.tracks[0].top + layout.rowHeight;
  expect(itemAt(layout, frame, 400, y).start).toBe(200);
  expect(itemAt(layout, { ...frame, scroll: 0 }, 400, y).start).toBe(100);
  expect(itemAt(layout, frame, 900, y)).toBeUndefined();
});

it('finds slow requests that end together', () => {
  const bars = [bar(0, 3000), bar(900, 3001), bar(2000, 3002), bar(2990, 3001), bar(100, 3400)];
  expect(findRelease(bars, SPAN)).toEqual({ start: 3000, end: 3002, count: 3 });
  expect(findRelease(bars.slice(1), SPAN)).toBeUndefined();
});

it('joins close bars of one row and class', () => {
  const bars = [bar(0, 2), bar(1, 3, 1), bar(3, 5), bar(9, 10), { ...bar(10, 11), timeClass: 'etcd' }];
  expect(runsOf(bars, 1).map(({ start, end }) => `${start}-${end}`)).toEqual(['0-5', '1-3', '9-10', '10-11']);
});

it('gives no room to a log with nothing in view, and puts logs without lanes first', () => {
  const lanes = (start) => [{ name: 'kubelet', rows: 1, bars: [bar(start, start + 10)] }];
  const groups = [
    { name: 'early', marks: [], lanes: lanes(0) },
    { name: 'apiserver', marks: [], lanes: lanes(150) },
    { name: 'scheduler', marks: [{ time: 150, count: 1, type: 'error' }], lanes: [] },
  ];
  const { tracks } = layOut({ ...NO_INCIDENTS, groups }, range(100, 200), 400, true);
  expect(tracks.filter(({ type }) => type === 'heading').map(({ name }) => name)).toEqual(['scheduler', 'apiserver']);
});

describe('lanes by subject', () => {
  const pod = (name) => ({ type: 'pod', name });
  const band = (lane, start, end, more = {}) => ({ ...bar(start, end), lane, ...more });
  const data = {
    bands: [band(0, 0, 100), band(1, 50, 900), band(1, 600, 700, { row: 1, ongoing: true }), band(2, 500, 800)],
    subjectLanes: [
      { subject: pod('shop/web'), rows: 1 },
      { subject: pod('shop/db'), rows: 2 },
      { subjectCount: 38, rows: 1 },
    ],
    hasSharedLane: false,
    groups: [],
  };
  const view = range(0, 1000);
  const places = ({ tracks }) => tracks.map(({ name, top }) => [name, top]);

  it('stay in place in a log without requests', () => {
    const whole = places(layOut(data, view, 400, false));
    expect(whole.map(([name]) => name)).toEqual(['shop/web', 'shop/db', '38 more subjects']);
    expect(places(layOut(data, range(850, 900), 400, false))).toEqual(whole);
  });

  it('make room for requests where they are empty', () => {
    expect(layOut(data, range(850, 900), 400, true).tracks.map(({ name }) => name)).toEqual(['shop/db']);
  });

  it('come right below the axis, unless an incident has no subject', () => {
    const topOf = (hasSharedLane) => layOut({ ...data, hasSharedLane }, view, 400, false).tracks[0].top;
    expect([topOf(false), topOf(true)]).toEqual([22, 42]);
  });

  it('have their incidents under the pointer, with the arrows of an ongoing one', () => {
    const layout = layOut(data, view, 400, false);
    const frame = { view, gutter: 100, width: 1100, height: 400, scroll: 0 };
    const startAt = (x, y) => itemAt(layout, frame, x, y)?.start;
    const [web, db] = layout.tracks.map(({ top }) => top + 5);
    expect([startAt(150, web), startAt(220, web)]).toEqual([0, undefined]);
    expect([startAt(820, db), startAt(820, db + layout.rowHeight)]).toEqual([50, 600]);
  });

  it("show a selected record in its subject's lane, or in the lane of the rest", () => {
    const layout = layOut(data, view, 400, false);
    const stripFor = (subject) =>
      stripOf(layout, { ...range(650, 650), item: {}, waterfall: [], incident: { subject } });
    expect(stripFor(pod('shop/db'))).toBe(layout.tracks[1]);
    expect(stripFor(pod('shop/cart'))).toBe(layout.tracks[2]);
    expect(stripFor(undefined)).toBeUndefined();
  });
});

describe('labels', () => {
  const letters = (text) => [...text].length;
  const POD = 'kube-system/calico-node-7d9c5b8f6d-x2k8p';

  it.each([
    [POD, 40, POD],
    [POD, 38, 'kube-sys…/calico-node-7d9c5b8f6d-x2k8p'],
    [POD, 28, 'kube-s…/calico-node-…d-x2k8p'],
    ['validate.policy.example.com', 21, 'validate.poli…ple.com'],
  ])('shorten %s to %i letters', (name, room, expected) => {
    expect(shortenName(name, room, letters)).toBe(expected);
  });

  it('give up the name in a title before the reason', () => {
    const title = `Pod ${POD} cannot pull its image`;
    expect(shortenTitle(title, POD, 99, 0, letters)).toBe(title);
    expect(shortenTitle(title, POD, 40, 0, letters)).toBe('Pod … cannot pull its image');
    expect(shortenTitle(title, POD, 40, 28, letters)).toBe('Pod kube-s…/calico-node-…d-x2k8p cannot pull its image');
    expect(shortenTitle('Node de is not ready', 'de', 9, 0, letters)).toBe('Node de is not ready');
  });

  it.each([
    ['start on the band, and may run over a closed end', [100, 150], 0, [100, 400]],
    ['stay off the arrows of an open end', [100, 350], 20, [100, 350]],
    ['follow the arrows of a short band', [100, 150], 20, [170, 470]],
    ['go before a short band at the right edge', [950, 960], 20, [650, 950]],
  ])('%s', (_, [left, right], arrow, expected) => {
    const place = placeTitle({ left, right }, { left: 0, right: 1000 }, arrow, 300);
    expect([place.left, place.right]).toEqual(expected);
  });
});
