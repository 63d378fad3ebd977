import { refuseField } from '../errors.js';
import type { Parts } from '../files.js';
import type { BodyRoot, RouteName } from '../model.js';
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
