import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { ApiError, describe, errorBody, type Problem, problemOf } from '../errors.js';
import type { Failure, Faults } from '../faults.js';
import type { Refusal, Request } from '../model.js';
import type { World } from '../world.js';
import { applicationRoutes } from './application.js';
import { channelRoutes } from './channels.js';
import { interactionRoutes } from './interactions.js';
import { roleRoutes } from './roles.js';
import { readBody } from './route.js';

const ROUTES = [...interactionRoutes, ...channelRoutes, ...applicationRoutes, ...roleRoutes];
const KEPT_REFUSALS = 1000;
const REQUESTS_PER_SECOND = 50;

const NOT_FOUND: Problem = { status: 404, code: 0, message: '404: Not Found' };
const UNAUTHORIZED: Problem = { status: 401, code: 0, message: '401: Unauthorized' };

export interface Journal {
  readonly requests: Request[];
  readonly refusals: Refusal[];
}

interface Answer {
  /** 0 drops the connection. */
  readonly status: number;
  readonly json?: object | undefined;
  readonly html?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly problem?: Problem;
  readonly injected?: boolean;
}

function refusalOf(problem: Problem): Answer {
  return { status: problem.status, json: errorBody(problem), problem };
}

function failureAnswer(failure: Failure): Answer {
  if ('code' in failure) return refusalOf(problemOf(failure.code));
  if ('blockPage' in failure) {
    const message = 'Sorry, you have been blocked';
    return {
      status: 403,
      html: `<!DOCTYPE html><h1>${message}</h1>`,
      problem: { status: 403, code: 0, message },
    };
  }
  if ('drop' in failure) return refusalOf({ status: 0, code: 0, message: 'Connection dropped' });
  if ('status' in failure && failure.status === 401) return refusalOf(UNAUTHORIZED);
  if ('status' in failure) return refusalOf({ status: failure.status, code: 0, message: 'Server error' });
  const { retryAfter, global = false } = failure;
  const message = 'You are being rate limited.';
  return {
    ...refusalOf({ status: 429, code: 0, message }),
    json: { message, retry_after: retryAfter, global },
    headers: {
      'retry-after': String(retryAfter),
      'x-ratelimit-scope': global ? 'global' : 'user',
      ...(global && { 'x-ratelimit-global': 'true' }),
    },
  };
}

function caught(error: unknown): Answer {
  if (error instanceof ApiError) return refusalOf(error.problem);
  return refusalOf({ status: 500, code: 0, message: `The emulator failed: ${String(error)}` });
}

function attempt(handle: () => object | undefined): Answer {
  try {
    const json = handle();
    return { status: json ? 200 : 204, json };
  } catch (error) {
    return caught(error);
  }
}

function serveFile(world: World, path: string, response: ServerResponse): void {
  const id = path.split('/')[2] ?? '';
  const file = world.uploads.get(id) ?? world.files.get(id);
  if (file) response.writeHead(200, { 'content-type': file.contentType, 'content-length': file.data.length });
  else response.writeHead(404);
  response.end(file?.data);
}

function write(response: ServerResponse, { status, json, html, headers }: Answer): void {
  if (status === 0) response.destroy();
  else if (html) response.writeHead(status, { 'content-type': 'text/html' }).end(html);
  else if (json)
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
  else response.writeHead(status).end();
}

/** Counts a request on a bot route, and gives the 429 for one that is over the global limit. */
function makeGlobalLimit({ options, now }: World): () => Failure | undefined {
  if (!(options.globalLimit ?? options.now === undefined)) return () => undefined;
  let second = { endsAt: 0, count: 0 };
  return () => {
    if (now() >= second.endsAt) second = { endsAt: now() + 1000, count: 0 };
    if (++second.count <= REQUESTS_PER_SECOND) return undefined;
    return { retryAfter: (second.endsAt - now()) / 1000, global: true };
  };
}

export function serveRest(world: World, faults: Faults, journal: Journal): RequestListener {
  const keepAll = world.options.keepRequests ?? true;
  const countRequest = makeGlobalLimit(world);

  function record(request: Request, { status, problem, injected = false }: Answer): void {
    request.status = status;
    if (problem) {
      const refusal = { request, status, code: problem.code, message: describe(problem), injected };
      if (journal.refusals.push(refusal) > KEPT_REFUSALS && !keepAll) journal.refusals.shift();
      world.events.emit('refusal', refusal);
    }
    world.events.emit('request', request);
  }

  async function serve(
    incoming: IncomingMessage,
    response: ServerResponse,
    path: string,
    search: string,
  ): Promise<void> {
    const method = incoming.method ?? 'GET';
    const route = ROUTES.find((it) => it.method === method && it.pattern.test(path));
    const params = route?.pattern.exec(path)?.groups ?? {};
    const exchange = world.exchanges.get(params.token ?? '');
    const request: Request = {
      method,
      path,
      route: route?.name ?? 'unknown',
      at: world.now(),
      body: undefined,
      status: 0,
    };

    async function answer(): Promise<Answer> {
      const { body, parts } = await readBody(incoming).finally(() => {
        if (keepAll) journal.requests.push(request);
        exchange?.requests.push(request);
      });
      request.body = body;
      if (!route) return refusalOf(NOT_FOUND);
      const open = params.token || route.name === 'gateway';
      if (!open && incoming.headers.authorization !== `Bot ${world.token}`) return refusalOf(UNAUTHORIZED);
      const limited = open ? undefined : countRequest();
      if (limited) return failureAnswer(limited);
      const apply = (): Answer =>
        attempt(() => route.handle(world, { params, query: new URLSearchParams(search), body, parts }));
      const failure = await faults.intercept(request, exchange);
      if (!failure) return apply();
      if ('applied' in failure && failure.applied) apply();
      return { ...failureAnswer(failure), injected: true };
    }

    const result = await answer().catch(caught);
    write(response, result);
    // A request that the bot never finished sending is not recorded as a refusal.
    if (incoming.complete) record(request, result);
  }

  return (incoming, response) => {
    const [path = '', search = ''] = (incoming.url ?? '').replaceAll('%40', '@').split('?');
    // Only a browser sends an Origin, and no web page may call the emulator.
    // Cloudflare turns away a request that does not say what sent it.
    if (incoming.headers.origin || !incoming.headers['user-agent']) response.writeHead(403).end();
    else if (path.startsWith('/moved/'))
      response.writeHead(302, { location: path.replace('/moved', '') }).end();
    else if (path.startsWith('/attachments/')) serveFile(world, path, response);
    else void serve(incoming, response, path.replace(/^\/api\/v10/, ''), search);
  };
}
