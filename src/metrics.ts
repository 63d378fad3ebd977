import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Bot } from './bot.js';
import type { Config } from './config.js';
import { codeOf, Fatal, messageOf } from './fatal.js';
import { countLive, readSession } from './store/sessions/sessions.js';

export interface Metrics {
  readonly port: number;
  onAnswer(kind: string, ms: number): void;
  onError(): void;
  /** Until this is called, the bot is starting and not yet healthy. */
  watch(bot: Bot): void;
  close(): void;
}

async function healthOf(bot: Bot | undefined): Promise<string> {
  if (!bot) return 'starting';
  if (!bot.isConnected()) return 'not connected to Discord';
  return readSession(bot.host.db, '').then(
    () => 'ok',
    () => 'the database does not answer',
  );
}

function liveGames(registry: Registry, watched: () => Bot | undefined): Gauge {
  return new Gauge({
    name: 'parlor_live_games',
    help: 'Challenges, lobbies and games in play, in the whole database',
    labelNames: ['game'],
    registers: [registry],
    async collect(): Promise<void> {
      const host = watched()?.host;
      // With the database away, the other metrics matter all the more.
      const live = await (host && countLive(host.db).catch(() => undefined));
      this.reset();
      if (!host || !live) return;
      for (const { rules } of host.games) this.set({ game: rules.id }, 0);
      for (const { game, sessions } of live) this.set({ game }, sessions);
    },
  });
}

/** Serves `/healthz` and Prometheus's `/metrics`. */
export async function serveMetrics({ port, host }: NonNullable<Config['metrics']>): Promise<Metrics> {
  let bot: Bot | undefined;
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  liveGames(registry, () => bot);
  const errors = new Counter({ name: 'parlor_errors_total', help: 'Errors logged', registers: [registry] });
  const answers = new Histogram({
    name: 'parlor_answer_seconds',
    help: "Time from an interaction's arrival until Discord took its first response",
    labelNames: ['kind'],
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3],
    registers: [registry],
  });

  async function respond(path: string | undefined): Promise<readonly [status: number, body: string]> {
    if (path === '/metrics') return [200, await registry.metrics()];
    if (path !== '/healthz') return [404, 'Try /healthz or /metrics\n'];
    const health = await healthOf(bot);
    return [health === 'ok' ? 200 : 503, `${health}\n`];
  }

  const server = createServer((request, response) => {
    respond(request.url?.split('?')[0]).then(
      ([status, body]) => response.writeHead(status, { 'content-type': registry.contentType }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new Fatal(
      `Metrics cannot be served on port ${port} (${cause}): choose another METRICS_PORT or METRICS_HOST.`,
    );
  }

  return {
    port: (server.address() as AddressInfo).port,
    onAnswer: (kind, ms) => answers.observe({ kind }, ms / 1000),
    onError: () => errors.inc(),
    watch(started) {
      bot = started;
    },
    close: () => void server.close().closeAllConnections(),
  };
}
