import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MIB } from '../../src/core/options.js';
import { download } from '../../src/files/download.js';
import { makeFakeClock } from '../support/clock.js';
import { markdown } from '../support/render.js';

async function serve(respond) {
  const responses = [];
  const server = createServer((_, response) => {
    responses.push(response);
    respond(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const clock = makeFakeClock();
  const url = `http://127.0.0.1:${server.address().port}/a.txt`;
  const log = { warn: vi.fn() };
  return {
    server,
    responses,
    clock,
    log,
    get: (size) => download({ name: 'a.txt', url, size }, MIB, clock, log),
  };
}

test('a file of exactly the limit arrives whole, and leaves no timer', async () => {
  const { get, clock } = await serve((response) => response.end(Buffer.alloc(MIB, 'a')));
  const { value } = await get(MIB);
  expect(Buffer.alloc(MIB, 'a').equals(value.bytes)).toBe(true);
  expect(clock.pending()).toBe(0);
});

test('a file declared too big is refused without a request', async () => {
  const { get, responses } = await serve((response) => response.end('a'));
  expect(markdown((await get(MIB + 1)).reason)).toContain('over the limit of 1 MiB');
  expect(responses).toEqual([]);
});

test('a file bigger than declared is cut off at the limit, without waiting for its end', async () => {
  const { get, responses } = await serve((response) => response.write(Buffer.alloc(MIB + 1)));
  expect(markdown((await get(10)).reason)).toContain('over the limit');
  if (!responses[0].closed) await once(responses[0], 'close');
});

test('a file is asked for uncompressed', async () => {
  const { get, responses } = await serve((response) => response.end('a'));
  await get(1);
  expect(responses[0].req.headers['accept-encoding']).toBe('identity');
});

test.each([
  ['before its headers', () => {}],
  ['in its body', (response) => response.write('the start')],
])('a download that stalls %s is given up after 20 seconds', async (_, respond) => {
  const { get, server, clock } = await serve(respond);
  const result = get(100);
  await once(server, 'request');
  clock.advance(19_999);
  expect(clock.pending()).toBe(1);
  clock.advance(1);
  expect(markdown((await result).reason)).toContain('took too long');
});

test.each([
  ['an expired link', (response) => response.writeHead(404).end('gone')],
  [
    'a response compressed unasked',
    (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync('a')),
  ],
  ['a redirect that never ends', (response) => response.writeHead(302, { location: '/b.txt' }).end('moved')],
  ['a dropped connection', (response) => response.write('half', () => response.destroy())],
])('%s is a missing file, never a wrong one', async (_, respond) => {
  const { get, log } = await serve(respond);
  expect(markdown((await get(100)).reason)).toContain("couldn't download `a.txt`");
  expect(log.warn).toHaveBeenCalledOnce();
});
