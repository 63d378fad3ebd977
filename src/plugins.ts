// Loads the games that `PARLOR_PLUGINS` names. A plug-in is trusted code: it runs with all of the bot's rights.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import { z } from 'zod';
import type { AnyGame } from './kit/game.js';
import { GameFault } from './store/db/unreadable.js';

/** A game from outside, with the URL of its module, which a worker imports for the computer's moves. */
export type Plugin = AnyGame & { readonly module?: string };

const run = z.custom((value) => typeof value === 'function', 'must be a function');
const schema = z.custom((value) => typeof Object(value).safeParse === 'function', 'must be a zod schema');
const words = z.string('must be a phrase').min(1);

const gameShape = z.object({
  rules: z.object({
    id: z.string().regex(/^[a-z][a-z\d-]{0,19}$/, 'must be up to 20 lower-case letters, digits and hyphens'),
    schemas: z.object({ options: schema, state: schema, move: schema }),
    setup: run,
    status: run,
    play: run,
    view: run,
    moves: run,
  }),
  phrases: z.object({ en: z.object({ name: words, rules: words }) }),
  emoji: z.emoji('must be an emoji'),
  players: z.object({ min: z.int().min(1), max: z.int().min(1).max(8) }),
  ranking: z.enum(['rating', 'wins']).optional(),
  command: z.object({ prepare: run }).optional(),
  screen: run,
});

/** What is wrong with a game's declaration, if anything is. */
export function flawOf(declared: unknown): string | undefined {
  const [issue] = gameShape.safeParse(declared).error?.issues ?? [];
  if (issue)
    return issue.path.length > 0
      ? `${issue.path.join('.')}: ${issue.message}`
      : 'its default export is not a game';
  const { rules, players, ranking, command, commands } = declared as AnyGame;
  if (!command && commands?.[0]?.name !== rules.id) return 'it has no command';
  if (players.min > players.max) return 'players.min is over players.max';
  if (players.max > 2 && !rules.drop) return 'a game for three or more needs rules.drop';
  return players.max !== 2 && ranking === 'rating' ? 'only a game for two can be rated' : undefined;
}

const KIT = 'parlor-bot/kit';

/** Resolves Parlor's exports as if Parlor had imported them. */
const KIT_HOOK = `export const resolve = (name, context, next) =>
  next(name, name.startsWith('${KIT}') ? { ...context, parentURL: ${JSON.stringify(import.meta.url)} } : context);`;

let isHooked = false;

/** Imports a plug-in's game. One in a folder of its own, with no Parlor installed beside it, gets this Parlor's kit. */
export async function importGame(module: string): Promise<AnyGame> {
  if (!isHooked && !resolved(KIT, module)) {
    register(`data:text/javascript,${encodeURIComponent(KIT_HOOK)}`);
    isHooked = true;
  }
  return (await import(module)).default;
}

function resolved(name: string, from: string): string | undefined {
  try {
    return pathToFileURL(createRequire(from).resolve(name)).href;
  } catch {
    return undefined;
  }
}

/** What `import` would load for a package's name, in a module of that folder. */
function importedAs(name: string, folder: string): string | undefined {
  try {
    return resolveImport(name, pathToFileURL(join(folder, 'index.js')).href);
  } catch {
    return undefined;
  }
}

/** A folder or file, or else a package that is installed in the working folder or beside Parlor. */
function moduleOf(name: string): string {
  const path = resolve(name);
  const manifest = join(path, 'package.json');
  const own = existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')) : {};
  const found =
    (own.exports && importedAs(own.name, path)) ??
    resolved(path, import.meta.url) ??
    resolved(join(path, 'index.mjs'), import.meta.url);
  if (found) return found;
  if (/^[./\\]/.test(name) || isAbsolute(name))
    throw new Error(existsSync(path) ? `${path} has no index.js` : `there is no folder ${path}`);
  return importedAs(name, resolve()) ?? resolveImport(name, import.meta.url);
}

/** A copy of one part of a game, whose functions throw a `GameFault` in the place of whatever they threw. */
function blamed<Part extends object>(id: string, part: Part): Part {
  const guard =
    (name: string, own: (...args: unknown[]) => unknown) =>
    (...args: unknown[]): unknown => {
      const blame = (cause: unknown): never => {
        throw new GameFault(`The plug-in ${id} threw in ${name}`, { cause });
      };
      try {
        const value = own.apply(part, args);
        return name === 'ended' ? Promise.resolve(value).catch(blame) : value;
      } catch (cause) {
        return blame(cause);
      }
    };
  const guarded = Object.entries(part).flatMap(([name, own]) =>
    typeof own === 'function' ? [[name, guard(name, own)]] : [],
  );
  return { ...part, ...Object.fromEntries(guarded) };
}

/** Rejects with the cause if there is no such plug-in, or it does not declare a game. */
export async function loadPlugin(name: string): Promise<Plugin> {
  const module = moduleOf(name);
  const game = await importGame(module);
  const flaw = flawOf(game);
  if (flaw) throw new Error(flaw);
  const { rules, command } = game;
  const { id } = rules;
  return { ...blamed(id, game), rules: blamed(id, rules), command: command && blamed(id, command), module };
}
