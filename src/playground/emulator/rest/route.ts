import type { IncomingMessage } from 'node:http';
import { refuse, refuseField } from '../errors.js';
import type { Parts } from '../files.js';
import type { BodyRoot, RouteName, Upload } from '../model.js';
import type { World } from '../world.js';

export interface Call {
  readonly params: Readonly<Record<string, string | undefined>>;
  readonly query: URLSearchParams;
  readonly body: unknown;
  readonly parts: Parts;
}

export interface Route {
  readonly name: RouteName;
  readonly method: string;
  /** A route with a `token` group needs no bot authorization. */
  readonly pattern: RegExp;
  /** Returns the JSON to answer with, or nothing for 204. */
  readonly handle: (world: World, call: Call) => object | undefined;
}

/** `line` is a method and a path, such as `GET /channels/:channel`. */
export function route(name: RouteName, line: string, handle: Route['handle']): Route {
  const [method = '', path = ''] = line.split(' ');
  return { name, method, pattern: new RegExp(`^${path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`), handle };
}

export function checkBody(world: World, root: BodyRoot, body: unknown): void {
  const reason = world.options.checkBody?.(root, body);
  if (reason !== undefined) refuseField([], reason);
}

const REQUEST_LIMIT = 25 * 1024 * 1024;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return refuse(50109);
  }
}

async function parseMultipart(bytes: Buffer, type: string): Promise<Pick<Call, 'body' | 'parts'>> {
  const form = await new Response(bytes, { headers: { 'content-type': type } })
    .formData()
    .catch(() => refuseField([], 'Malformed multipart body'));
  const parts = new Map<string, Upload>();
  for (const [key, value] of form) {
    const index = /^files\[(\d+)]$/.exec(key)?.[1];
    if (index === undefined || typeof value === 'string') continue;
    parts.set(index, { name: value.name, data: Buffer.from(await value.arrayBuffer()) });
  }
  return { body: parseJson(String(form.get('payload_json') ?? '{}')), parts };
}

export async function readBody(incoming: IncomingMessage): Promise<Pick<Call, 'body' | 'parts'>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming) {
    size += chunk.length;
    if (size <= REQUEST_LIMIT) chunks.push(chunk);
  }
  if (size > REQUEST_LIMIT) refuse(40005);
  if (size === 0) return { body: undefined, parts: new Map() };
  const type = incoming.headers['content-type'] ?? '';
  if (type.startsWith('multipart/form-data')) return parseMultipart(Buffer.concat(chunks), type);
  if (!type.startsWith('application/json'))
    refuseField([], 'Expected "Content-Type" to be JSON or multipart');
  return { body: parseJson(Buffer.concat(chunks).toString()), parts: new Map() };
}
