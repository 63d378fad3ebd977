import { expect, onTestFinished, test } from 'vitest';
import { makeLog } from '../src/log.js';
import { serveMetrics } from '../src/metrics.js';
import { startParlor } from './support/parlor.js';

async function serve() {
  const metrics = await serveMetrics({ port: 0, host: '127.0.0.1' });
  onTestFinished(() => metrics.close());
  const get = async (path) => {
    const response = await fetch(`http://127.0.0.1:${metrics.port}${path}`);
    return `${response.status} ${await response.text()}`;
  };
  return { metrics, get };
}

test('/healthz is well only while the bot is connected and its database answers', async () => {
  const { metrics, get } = await serve();
  expect(await get('/healthz')).toBe('503 starting\n');
  const parlor = await startParlor();
  metrics.watch(parlor.bot);
  expect(await get('/healthz')).toBe('200 ok\n');
  const stopped = parlor.bot;
  await parlor.restart();
  expect(await get('/healthz')).toBe('503 not connected to Discord\n');
  metrics.watch({ ...stopped, isConnected: () => true });
  expect(await get('/healthz')).toBe('503 the database does not answer\n');
});

test('/metrics has answer times, live games, errors and event-loop lag', async () => {
  const { metrics, get } = await serve();
  const parlor = await startParlor({ onAnswer: metrics.onAnswer });
  metrics.watch(parlor.bot);
  const { board } = await parlor.ann.command('ttt');
  await parlor.ann.click(board, 4);
  const log = makeLog({ logLevel: 'info', to: { write() {} }, onError: metrics.onError });
  log.warn('fine');
  log.error('not fine');
  const text = await get('/metrics');
  expect(text).toContain('parlor_answer_seconds_count{kind="command"} 1');
  expect(text).toContain('parlor_answer_seconds_count{kind="click"} 1');
  expect(text).toContain('parlor_live_games{game="ttt"} 1');
  expect(text).toContain('parlor_errors_total 1');
  expect(text).toContain('nodejs_eventloop_lag_p99_seconds');
});
