import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import { perform } from './perform.js';
import { action, type Outcome, type Update } from './protocol.js';
import { isPicture, type Room } from './room.js';

const DEFAULT_PORT = 4680;
const ACTION_LIMIT = 40 * 1024 * 1024;

// This file is two folders below the package root, in src/ and in dist/ alike.
const PAGE = new URL('../../dist/playground/page/', import.meta.url);

const ASSETS = new Map([
  ['/', { file: 'index.html', type: 'text/html' }],
  ['/main.js', { file: 'main.js', type: 'text/javascript' }],
  ['/main.css', { file: 'main.css', type: 'text/css' }],
  ['/icon.svg', { file: 'icon.svg', type: 'image/svg+xml' }],
  ['/licenses.txt', { file: 'licenses.txt', type: 'text/plain' }],
]);

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

export interface Web {
  readonly url: string;
  close(): Promise<void>;
}

/** The Host check stops DNS rebinding, and the Origin check stops other sites' pages. A forwarded port passes. */
function isOwnPage({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}

function answer(response: ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
}

async function act(room: Room, request: IncomingMessage): Promise<Outcome> {
  if (!(Number(request.headers['content-length']) <= ACTION_LIMIT))
    throw new Error('That is too much to send at once.');
  const parsed = action.safeParse(await json(request));
  if (parsed.success) return perform(room, parsed.data);
  throw new Error(parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
}

function download(room: Room, id: string, response: ServerResponse): void {
  const file = room.discord.file(id);
  if (!file) answer(response, 404, 'text/plain', 'That file is no longer attached.');
  else if (isPicture(file.contentType))
    response.writeHead(200, { ...HEADERS, 'content-type': file.contentType }).end(file.data);
  else
    response
      .writeHead(200, {
        ...HEADERS,
        'content-type': 'application/octet-stream',
        'content-disposition': 'attachment',
      })
      .end(file.data);
}

async function serve(room: Room, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!isOwnPage(request))
    return answer(response, 403, 'text/plain', 'The playground answers only its own page, on localhost.');
  const [path = ''] = (request.url ?? '').split('?');
  if (request.method === 'POST' && path === '/act') {
    return act(room, request).then(
      (outcome) => answer(response, 200, 'application/json', JSON.stringify(outcome)),
      (error: Error) => answer(response, 400, 'application/json', JSON.stringify({ error: error.message })),
    );
  }
  if (path.startsWith('/files/')) return download(room, path.split('/')[2] ?? '', response);
  const asset = ASSETS.get(path);
  if (!asset) return answer(response, 404, 'text/plain', 'Not found.');
  return readFile(new URL(asset.file, PAGE)).then(
    (body) => answer(response, 200, asset.type, body),
    () => answer(response, 503, 'text/plain', 'The page has not been built: run `npm run build`.'),
  );
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, '127.0.0.1'), 'listening');
  } catch (error) {
    if (port !== undefined) throw error;
    await listen(server, 0);
  }
}

export async function openWeb(room: Room, port: number | undefined): Promise<Web> {
  const server = createServer((request, response) => void serve(room, request, response));
  const tabs = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    if (!isOwnPage(request) || request.url !== '/socket') {
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
      return;
    }
    tabs.handleUpgrade(request, stream, head, (tab) => {
      const hello: Update = { kind: 'hello', scene: room.scene(), messages: room.messages() };
      tab.on('error', () => tab.terminate()).send(JSON.stringify(hello));
    });
  });
  room.updates.on('update', (update) => {
    for (const tab of tabs.clients) tab.send(JSON.stringify(update));
  });
  await listen(server, port);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const tab of tabs.clients) tab.terminate();
      server.closeAllConnections();
      await closed;
    },
  };
}
