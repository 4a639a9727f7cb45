import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { roadPoints } from '../../scripts/bench/lib/road-points.ts';
import { open, SAMPLE_MAP } from '../../src/node/index.ts';
import { Random } from '../../src/random.ts';
import { served } from './served.ts';

const SECONDS = 60;
const CLIENTS = 16;
const MAX_REQUESTS = 500_000;

test('a minute of good, malformed and oversized requests: right answers, no faults, flat memory', async () => {
  const router = await open(SAMPLE_MAP);
  const points = roadPoints(router, 40);
  const { durationSeconds } = router.matrix(points);
  const { child, send } = await served('--threads', '1', '--max-queue', '4');
  onTestFinished(() => child.kill('SIGKILL'));
  const megabytes = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;

  const random = new Random(1);
  const isRight = (seconds, from, to) => Math.abs(seconds - durationSeconds[from * points.length + to]) < 0.06;
  const refused = (path, options) => async () => [
    await send(path, options),
    ({ status, json }) => status < 500 && json.code !== 'Ok',
  ];
  const routed = (query) => async () => {
    const [from, to] = [random.below(points.length), random.below(points.length)];
    return [
      await send(`/route/v1/driving/${points[from]};${points[to]}?${query}`),
      ({ json }) => isRight(json.routes[0].duration, from, to),
    ];
  };
  const common = [
    ...['', 'steps=true', 'overview=false', 'algorithm=astar', 'alternatives=true'].map(routed),
    async () => [
      await send(`/table/v1/driving/${points.join(';')}`),
      ({ json }) => json.durations[7].every((cell, to) => isRight(cell, 7, to)),
    ],
    refused('/route/v1/driving/1,2;three'),
    refused('/route/v1/driving/0,0;11.97,57.7'),
    refused('/route/v1/driving', { body: '{"coordinates": [[' }),
  ];
  const oversized = [
    refused(`/route/v1/driving/${Array(600).fill(points[0]).join(';')}`),
    refused(`/route/v1/driving/${'1'.repeat(600_000)}`),
    refused('/route/v1/driving', { body: '1'.repeat(5_000_000) }),
  ];

  const end = Date.now() + 1000 * SECONDS;
  const memory = [];
  const sampler = setInterval(() => memory.push(megabytes()), 1000);
  const counts = { sent: 0, right: 0, wrong: 0 };
  const client = async () => {
    while (Date.now() < end && counts.sent++ < MAX_REQUESTS) {
      const [reply, check] = await random.pick(random.float() < 0.01 ? oversized : common)();
      if (reply.status !== 503) counts[reply.status < 500 && check(reply) ? 'right' : 'wrong']++;
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, client)).finally(() => clearInterval(sampler));

  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  const third = Math.floor(memory.length / 3);
  expect(counts.wrong).toBe(0);
  expect(counts.right).toBeGreaterThan(1000);
  expect(median(memory.slice(-third))).toBeLessThan(1.15 * median(memory.slice(third, -third)));
});
